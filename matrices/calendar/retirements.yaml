# The AKS retirements that a configuration or its state can show. docs/kubernetes.md describes the fields.
retirements:
  - id: availability-sets
    title: Node pools on availability sets
    dates: { supportEnds: 2025-09-30, convertedFrom: 2026-09-30 }
    detail: >-
      Azure converts these clusters to the pool type VirtualMachines, with a standard load balancer and a new outbound
      address. No azurerm release up to 5.2.0 accepts that type, so the next plan replaces the cluster. Only a state
      that was refreshed after the conversion shows it.
    when:
      - cluster: { default_node_pool.type: AvailabilitySet|VirtualMachines }
      - cluster: { agent_pool_profile: 'true', agent_pool_profile.type: '|AvailabilitySet' }
    remediations:
      - step: >-
          Run az aks update --migrate-vmas-to-vms (Kubernetes 1.27 or later; it causes downtime and is irreversible).
          Then set load_balancer_sku = "standard", delete type, and add the default pool's type, vm_size and node_count
          to ignore_changes. Only a new cluster removes the need for that.
    conflicts:
      - before: { cluster: { default_node_pool.type: VirtualMachines } }
        after: { cluster: { default_node_pool.type: '(?!VirtualMachines$).*' } }
        path: default_node_pool.type
        effect: replace
        reason: Azure has converted its availability set, and default_node_pool.type is VirtualMachines in state
        step: &ignore-converted-pool >-
          Delete type, set load_balancer_sku = "standard", and add default_node_pool[0].type,
          default_node_pool[0].vm_size and default_node_pool[0].node_count to ignore_changes.
      - before: { cluster: { default_node_pool.type: VirtualMachines, default_node_pool.vm_size: '' } }
        after: { cluster: { default_node_pool.type: VirtualMachines, default_node_pool.vm_size: .+ } }
        path: default_node_pool.vm_size
        effect: apply-fails
        reason: the conversion to VirtualMachines cleared vm_size, and setting it again requests a rebuild of the pool
        step: *ignore-converted-pool
      - before: { cluster: { default_node_pool.type: AvailabilitySet|VirtualMachines } }
        after: { cluster: { default_node_pool.type: AvailabilitySet|VirtualMachines } }
        addsFirstPool: true
        path: default_node_pool.type
        effect: apply-fails
        reason: azurerm adds a node pool only to a cluster that has a scale-set pool
        step: Add the pool to a cluster whose default pool has the type VirtualMachineScaleSets.
    sources:
      - https://learn.microsoft.com/azure/aks/availability-sets-on-aks
      - https://github.com/Azure/AKS/pull/5948
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30196

  - id: basic-load-balancer
    title: The basic load balancer
    dates: { supportEnds: 2025-09-30 }
    refuses: { creation: 2025-09-30 }
    detail: Azure creates no cluster with it, so a replacement would delete the cluster and then fail.
    when:
      - cluster: { network_profile.load_balancer_sku: basic }
      - cluster: { network_profile.load_balancer_sku: '' }
        beforeRelease: 2.0.0
    remediations:
      - step: >-
          Run az aks update --load-balancer-sku=Standard (Kubernetes 1.27 or later; it causes downtime and changes the
          outbound address), then set load_balancer_sku = "standard". Either step alone plans a replacement. On an
          availability set, migrate that instead.
    conflicts:
      - before: { cluster: { network_profile.load_balancer_sku: standard } }
        after: { cluster: { network_profile.load_balancer_sku: basic } }
        path: network_profile.load_balancer_sku
        effect: replace
        reason: its load balancer is standard, and load_balancer_sku is basic
        step: Set load_balancer_sku = "standard".
    sources:
      - https://learn.microsoft.com/azure/aks/upgrade-basic-load-balancer-on-aks
      - https://github.com/Azure/AKS/releases/tag/2026-01-04

  - id: kubenet
    title: kubenet networking
    dates: { supportEnds: 2028-03-31 }
    detail: Workloads may be disrupted after that date.
    when:
      - cluster: { network_profile.network_plugin: kubenet }
      - cluster: { network_profile: '' }
        isPossible: true
    remediations:
      - step: >-
          In one change, set network_plugin = "azure" and network_plugin_mode = "overlay", and keep pod_cidr. It needs
          Kubernetes 1.27 or later, a user-assigned identity and no network policy engine, reimages every pool, and is
          irreversible.
        firstRelease: 4.66.0
    conflicts:
      - before: { cluster: { network_profile.network_plugin: kubenet, network_profile.network_policy: .+ } }
        after: &overlay
          cluster: { network_profile.network_plugin: azure, network_profile.network_plugin_mode: overlay }
        path: network_profile.network_plugin
        effect: apply-fails
        reason: Azure moves a cluster from kubenet to overlay only if it has no network policy engine
        step: Run az aks update --network-policy none first. Unsetting network_policy does not remove the engine.
      - before: { cluster: { network_profile.network_plugin: kubenet }, minors: { to: '1.26' } }
        after: *overlay
        path: network_profile.network_plugin
        effect: apply-fails
        reason: Azure moves a cluster from kubenet to overlay only on Kubernetes 1.27 or later
        step: Upgrade Kubernetes first, in a separate apply.
      - before: { cluster: { network_profile.network_plugin: kubenet, identity.type: '|SystemAssigned' } }
        after: *overlay
        isPossible: true
        path: network_profile.network_plugin
        effect: apply-fails
        reason: the move from kubenet to overlay is documented only for a cluster with a user-assigned identity
        step: Give the cluster a user-assigned identity first, in a separate apply.
    sources:
      - https://learn.microsoft.com/azure/aks/update-azure-cni
      - https://github.com/Azure/AKS/issues/4859

  - id: network-policy-manager-linux
    title: Azure Network Policy Manager on Linux nodes
    dates: { supportEnds: 2028-09-30 }
    when:
      - cluster: { network_profile.network_policy: azure }
    remediations:
      - step: >-
          Set network_policy = "cilium" and network_data_plane = "cilium". It reimages every pool, and needs a cluster
          without Windows pools.
        firstRelease: 4.58.0
    conflicts:
      - before: { cluster: { network_profile.network_policy: azure|calico } }
        after: { cluster: { network_profile.network_policy: cilium }, pool: { os_type: Windows } }
        path: network_profile.network_policy
        effect: apply-fails
        reason: Cilium does not support its Windows pool
        step: Keep network_policy, or remove the Windows pools first.
    sources:
      - https://learn.microsoft.com/azure/aks/migrate-from-npm-to-cilium-network-policy
      - https://azure.microsoft.com/updates?id=500268

  - id: network-policy-manager-windows
    title: Azure Network Policy Manager on Windows nodes
    dates: { supportEnds: 2026-09-30 }
    when:
      - cluster: { network_profile.network_policy: azure }
        pool: { os_type: Windows }
    remediations:
      - step: >-
          Move to Calico or to network security groups. Change the engine with az aks update before you edit
          network_policy, because the edit alone replaces the cluster.
    sources:
      - https://azure.microsoft.com/updates?id=500273
      - https://learn.microsoft.com/azure/aks/use-network-policies

  - &vm-sizes
    id: vm-sizes-may-2028
    title: The D, DS, Dv2, DSv2 and Ls VM sizes
    dates: { retires: 2028-05-01 }
    refuses: { creation: 2028-05-01, scaling: 2028-05-01 }
    detail: Azure deallocates nodes of a retired size and creates no more.
    when:
      - pool: { vm_size: 'Standard_(DS?\d+(-\d+)?(_v2)?(_Promo)?|L\d+s)' }
    remediations:
      - step: Set temporary_name_for_rotation and a newer vm_size, which rebuilds the pool.
        firstRelease: 4.16.0
        firstReleaseForDefaultPool: 3.47.0
    sources:
      - https://learn.microsoft.com/azure/virtual-machines/sizes/retirement/retired-sizes-list
      - https://github.com/Azure/AKS/issues/4847

  - <<: *vm-sizes
    id: vm-sizes-november-2028
    title: The Av2, Amv2, first-generation B, F, Fs, Fsv2, G, GS and Lsv2 VM sizes
    dates: { retires: 2028-11-15 }
    refuses: { creation: 2028-11-15, scaling: 2028-11-15 }
    when:
      - pool: { vm_size: 'Standard_(A\d+m?_v2|B\d+[lm]?s|F\d+(s|s_v2)?|GS?\d+(-\d+)?|L\d+s_v2)' }

  - <<: *vm-sizes
    id: vm-sizes-ncv3
    title: The NCv3 VM sizes
    dates: { retires: 2025-09-30 }
    refuses: { creation: 2025-09-30, scaling: 2025-09-30 }
    when:
      - pool: { vm_size: 'Standard_NC\d+r?s_v3' }

  - <<: *vm-sizes
    id: vm-sizes-nvv3-nvv4
    title: The NVv3 and NVv4 VM sizes
    dates: { retires: 2026-09-30 }
    refuses: { creation: 2026-09-30, scaling: 2026-09-30 }
    when:
      - pool: { vm_size: 'Standard_NV\d+(s_v3|as_v4)' }

  - id: ubuntu-18.04
    title: Ubuntu 18.04 nodes
    dates: { supportEnds: 2025-06-17, imagesRemoved: 2025-07-17 }
    refuses: { creation: 2025-07-17, scaling: 2025-07-17 }
    detail: A pool cannot scale without its node image.
    when:
      - pool: &default-ubuntu { os_type: '|Linux', os_sku: '|Ubuntu' }
        minors: { to: '1.24' }
      - pool: &fips-ubuntu { <<: *default-ubuntu, fips_enabled: 'true' }
        minors: { to: '1.26' }
    remediations:
      - step: Upgrade the pool to a supported Kubernetes minor.
        firstRelease: any
    sources:
      - https://github.com/Azure/AKS/issues/4873

  - id: ubuntu-20.04
    title: Ubuntu 20.04 nodes, which FIPS and confidential pools run
    dates: { supportEnds: 2027-03-17, imagesRemoved: 2027-03-17 }
    refuses: { creation: 2027-03-17, scaling: 2027-03-17 }
    detail: A pool cannot scale without its node image.
    when:
      - pool: *fips-ubuntu
        minors: { from: '1.27', to: '1.34' }
      - pool: { <<: *default-ubuntu, vm_size: 'Standard_[DE]C\d+.*_v[5-9]' }
        minors: { to: '1.34' }
        isPossible: true
    remediations:
      - step: Upgrade the pool to Kubernetes 1.35.
        firstRelease: any
      - step: For a FIPS pool, set os_sku = "Ubuntu2204".
        firstRelease: 4.48.0
      - step: For a confidential size, set os_sku = "Ubuntu2404".
        firstRelease: 4.67.0
    sources:
      - https://github.com/Azure/AKS/issues/4874
      - https://learn.microsoft.com/azure/aks/enable-fips-nodes

  - id: ubuntu-22.04
    title: Ubuntu 22.04 nodes
    dates: { supportEnds: 2027-06-30, imagesRemoved: 2028-04-30 }
    refuses: { creation: 2027-07-01, scaling: 2028-04-30 }
    detail: Without support there are no patches or new pools. Without the image, scaling and node repair fail.
    when:
      - pool: { os_sku: Ubuntu2204 }
      - pool: { <<: *default-ubuntu, fips_enabled: '|false' }
        minors: { from: '1.25', to: '1.34' }
      # Ubuntu 24.04 had no FIPS image in August 2026.
      - pool: *fips-ubuntu
        minors: { from: '1.35' }
        isPossible: true
    remediations:
      - step: Upgrade the pool to Kubernetes 1.35 with os_sku = "Ubuntu".
        firstRelease: any
      - step: On Kubernetes 1.32 or later, set os_sku = "Ubuntu2404".
        firstRelease: 4.67.0
    sources:
      - https://github.com/Azure/AKS/issues/5701
      - https://learn.microsoft.com/azure/aks/upgrade-os-version

  - id: azure-linux-2
    title: Azure Linux 2.0 nodes
    dates: { supportEnds: 2025-11-30, imagesRemoved: 2026-03-31 }
    refuses: { creation: 2026-03-31, scaling: 2026-03-31 }
    detail: A pool cannot scale without its node image.
    when:
      - pool: { os_sku: AzureLinux|Mariner|CBLMariner }
        minors: { to: '1.31' }
    remediations:
      - step: Upgrade the pool to Kubernetes 1.32.
        firstRelease: any
      - step: On Kubernetes 1.28 or later, set os_sku = "AzureLinux3".
        firstRelease: 4.48.0
    sources:
      - https://github.com/Azure/AKS/issues/4988
      - https://learn.microsoft.com/azure/aks/upgrade-os-version

  - id: windows-server-2019
    title: Windows Server 2019 nodes
    dates: { supportEnds: 2026-03-01, imagesRemoved: 2027-04-01 }
    refuses: { creation: 2027-04-01, scaling: 2027-04-01 }
    detail: Such a pool cannot run Kubernetes 1.33 or later, or scale without its node image.
    when:
      - pool: { os_sku: Windows2019 }
      - pool: &default-windows { os_type: Windows, os_sku: '' }
        minors: { to: '1.32' }
        isPossible: true
    remediations:
      - step: >-
          Add a pool with os_sku = "Windows2022", move the workloads to it, and delete the old pool. Editing os_sku
          replaces the pool.
        firstRelease: 3.29.0
    sources:
      - https://github.com/Azure/AKS/issues/4091

  - id: windows-server-2022
    title: Windows Server 2022 nodes
    dates: { supportEnds: 2028-06-30, imagesRemoved: 2029-06-30 }
    refuses: { creation: 2028-07-01, scaling: 2029-06-30 }
    detail: Such a pool cannot run Kubernetes 1.37 or later, or scale without its node image.
    when:
      - pool: { os_sku: Windows2022 }
      - pool: *default-windows
        minors: { from: '1.25', to: '1.36' }
        isPossible: true
    remediations:
      - step: >-
          On Kubernetes 1.32 or later, add a pool with os_sku = "Windows2025" and fips_enabled = true. That value needs
          an azurerm release later than 5.2.0.
    sources:
      - https://github.com/Azure/AKS/issues/4168
      - https://learn.microsoft.com/azure/aks/upgrade-os-version

  - id: app-routing-nginx
    title: NGINX in the application routing add-on
    dates: { supportEnds: 2026-11-30 }
    detail: It gets no security patches after that date. No removal is announced.
    when:
      - cluster: { web_app_routing: 'true', web_app_routing.default_nginx_controller: '(?!None$).*' }
    remediations:
      - step: >-
          Move to Application Gateway for Containers, or to the add-on's Gateway API mode, for which azurerm 5.2.0 has
          no argument.
    sources:
      - https://learn.microsoft.com/azure/aks/app-routing-gateway-api

  - id: ingress-nginx-chart
    title: The ingress-nginx chart
    dates: { supportEnds: 2026-03-31 }
    detail: The upstream project has published no fixes since March 2026.
    resourceType: helm_release
    when:
      - resource: { chart: '(.*/)?ingress-nginx' }
        isPossible: true
    remediations:
      - step: Move the ingresses to a maintained controller, such as Application Gateway for Containers.
        firstRelease: any
    sources:
      - https://learn.microsoft.com/azure/aks/app-routing-gateway-api

  - id: http-application-routing
    title: The HTTP application routing add-on
    dates: { retires: 2025-03-03 }
    refuses: { creation: 2025-03-03 }
    detail: Azure announced that it refuses new clusters with it, so a replacement may delete the cluster and then fail.
    when:
      - cluster: { http_application_routing_enabled: 'true' }
      - cluster: { addon_profile.http_application_routing.enabled: 'true' }
    remediations:
      - step: Move the ingresses to another controller, and set http_application_routing_enabled = false.
        firstRelease: any
    sources:
      - https://github.com/Azure/AKS/releases/tag/2025-04-06

  - id: open-service-mesh
    title: The Open Service Mesh add-on
    dates: { supportEnds: 2027-09-30 }
    when:
      - cluster: { open_service_mesh_enabled: 'true' }
      - cluster: { addon_profile.open_service_mesh.enabled: 'true' }
    remediations:
      - step: Disable it, add service_mesh_profile with mode = "Istio", and rewrite the mesh's own configuration.
        firstRelease: 3.54.0
    sources:
      - https://learn.microsoft.com/azure/aks/open-service-mesh-istio-migration-guidance

  - &istio
    id: istio-asm-1-25
    title: The Istio revisions up to asm-1-25
    dates: { supportEnds: 2026-01-31 }
    # An upgrade passes through each revision, supported or not.
    allowsAdoption: true
    when:
      - cluster: { service_mesh_profile.revisions: 'asm-1-(1?\d|2[0-5])' }
    remediations:
      - step: Add the next revision to revisions, move the workloads to it, and then remove the old one.
        firstRelease: 3.114.0
    sources:
      - https://learn.microsoft.com/azure/aks/istio-support-policy

  - <<: *istio
    id: istio-asm-1-26
    title: The Istio revision asm-1-26
    dates: { supportEnds: 2026-04-30 }
    when:
      - cluster: { service_mesh_profile.revisions: asm-1-26 }

  - <<: *istio
    id: istio-asm-1-27
    title: The Istio revision asm-1-27
    dates: { supportEnds: 2026-05-31 }
    when:
      - cluster: { service_mesh_profile.revisions: asm-1-27 }

  - <<: *istio
    id: istio-asm-1-28
    title: The Istio revision asm-1-28
    dates: { supportEnds: 2026-08-31 }
    detail: The date is an estimate from August 2026.
    when:
      - cluster: { service_mesh_profile.revisions: asm-1-28 }

  - <<: *istio
    id: istio-asm-1-29
    title: The Istio revision asm-1-29
    dates: { supportEnds: 2026-09-30 }
    detail: The date is an estimate from August 2026.
    when:
      - cluster: { service_mesh_profile.revisions: asm-1-29 }

  - <<: *istio
    id: istio-asm-1-30
    title: The Istio revision asm-1-30
    dates: { supportEnds: 2026-12-31 }
    detail: The date is an estimate from August 2026.
    when:
      - cluster: { service_mesh_profile.revisions: asm-1-30 }

  - id: container-insights-legacy-auth
    title: Legacy authentication for Container insights
    dates: { retires: 2026-09-30 }
    detail: Logs may stop reaching Log Analytics.
    when:
      - cluster: { oms_agent: 'true', oms_agent.msi_auth_for_monitoring_enabled: '|false' }
      - cluster: { addon_profile.oms_agent.enabled: 'true', oms_agent: '' }
    remediations:
      - step: >-
          Add a data collection rule and its association with the cluster, and set
          msi_auth_for_monitoring_enabled = true.
        firstRelease: 3.47.0
    sources:
      - https://learn.microsoft.com/azure/aks/managed-identity-overview

  - id: legacy-entra-integration
    title: The legacy Microsoft Entra integration
    dates: { convertedFrom: 2023-12-01 }
    refuses: { creation: 2023-12-01 }
    detail: Azure creates no cluster with it, and announced that it moves existing ones to the managed integration.
    when:
      - &legacy-entra
        cluster: { azure_active_directory_role_based_access_control.client_app_id: .+ }
      - cluster: { role_based_access_control.azure_active_directory.client_app_id: .+ }
    remediations:
      - step: &managed-entra >-
          Before azurerm 4.0, replace client_app_id, server_app_id and server_app_secret with managed = true and
          admin_group_object_ids.
    conflicts:
      - before:
          cluster:
            azure_active_directory_role_based_access_control.managed: 'true'
            azure_active_directory_role_based_access_control.client_app_id: ''
        after: *legacy-entra
        isPossible: true
        path: azure_active_directory_role_based_access_control.client_app_id
        effect: apply-fails
        reason: it has the managed Entra integration, and client_app_id requests the legacy one
        step: *managed-entra
    sources:
      - https://github.com/Azure/AKS/pull/3964
      - https://github.com/Azure/AKS/issues/3663

  - id: pod-identity
    title: Pod-managed identity
    dates: { supportEnds: 2025-09-30 }
    detail: The aad-pod-identity project was archived in September 2023.
    resourceType: helm_release
    when:
      - resource: { chart: '(.*/)?aad-pod-identity' }
        isPossible: true
    remediations:
      - step: >-
          Set oidc_issuer_enabled and workload_identity_enabled to true, and add federated credentials. Disabling the
          issuer later replaces the cluster.
        firstRelease: 3.27.0
    sources:
      - https://learn.microsoft.com/azure/aks/use-azure-ad-pod-identity

  - id: custom-ca-trust-preview
    title: The preview flag for custom CA trust
    dates: { retires: 2026-09-14 }
    detail: The flag has no effect, and a pool that has it may fail to scale.
    when:
      - pool: { custom_ca_trust_enabled: 'true' }
    remediations:
      - step: >-
          Run az aks nodepool update --disable-custom-ca-trust, delete custom_ca_trust_enabled, and keep the cluster's
          custom_ca_trust_certificates_base64, which azurerm 4.0.0 to 4.35 lacks.
        firstRelease: 3.63.0
    sources:
      - https://github.com/Azure/AKS/issues/5826

  - id: kubelet-certificate-rotation-opt-out
    title: The opt-out from kubelet serving certificate rotation
    dates: { retires: 2027-04-01 }
    detail: Azure ignores the tag from that date, and each node starts to rotate its certificate at its next reimage.
    when:
      - pool: { tags.aks-disable-kubelet-serving-certificate-rotation: 'true' }
    remediations:
      - step: Configure workloads with the new certificate path, and delete the tag.
        firstRelease: any
    sources:
      - https://github.com/Azure/AKS/issues/5539

  - id: wasi-node-pools
    title: WASI node pools
    dates: { retires: 2025-05-05 }
    refuses: { creation: 2025-05-05 }
    when:
      - pool: { workload_runtime: WasmWasi }
    remediations:
      - step: Run the workloads with SpinKube on a pool without workload_runtime.
        firstRelease: any
    sources:
      - https://github.com/Azure/AKS/releases/tag/2025-07-20

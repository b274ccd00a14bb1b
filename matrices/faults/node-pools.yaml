# Separate node pools.

formatVersion: 1
entries:
  - id: node-pool-taints-replace-pool
    aliases: [2.14.0/node_pool/node_taints]
    title: A difference in node_taints replaces the pool
    detail: >-
      The taints force a new pool here, and their order counts. Azure adds one to every Spot pool by itself. Up to
      2.34.0, a difference on the default pool replaces the cluster.
    workaround: List every taint that the pool has, the Spot one included.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.14.0
    fixed: 3.90.0
    when: >-
      state.id != null && !ignored.node_taints && (!same(config.node_taints, state.node_taints) ||
      filled(config.node_taints) && join(",", config.node_taints) != join(",", state.node_taints))
    edit:
      - fromState: { path: node_taints, overwrite: true, unless: [] }
    variants:
      - fixed: 2.87.0
      - introduced: 2.87.0
        fixed: 2.88.0
        when: >-
          filled(config.node_taints) && state.id != null && !ignored.node_taints && (!same(config.node_taints,
          state.node_taints) || filled(config.node_taints) && join(",", config.node_taints) != join(",",
          state.node_taints))
      - introduced: 2.88.0
      - resource: azurerm_kubernetes_cluster
        fixed: 2.35.0
        when: >-
          state.id != null && !ignored.default_node_pool.node_taints && (!same(config.default_node_pool.node_taints,
          state.default_node_pool.node_taints) || filled(config.default_node_pool.node_taints) && join(",",
          config.default_node_pool.node_taints) != join(",", state.default_node_pool.node_taints))
        edit:
          - fromState: { path: default_node_pool.node_taints, overwrite: true, unless: [] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/9454
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/7233
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24658
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1e18641162
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/63b776f6e3
    examples:
      fires:
        config: priority = "Spot"
        state: { id: example, node_taints: [kubernetes.azure.com/scalesetpriority=spot:NoSchedule] }
        becomes: scalesetpriority=spot:NoSchedule
      quiet:
        config: node_taints = ["gpu=true:NoSchedule"]
        state: { id: example, node_taints: [gpu=true:NoSchedule] }

  - id: node-pool-kubelet-disk-type-change-ignored
    title: A new kubelet_disk_type is never sent
    detail: The apply succeeds and the same change is planned again. From 4.25.0 it rotates the pool.
    workaround: Replace the pool.
    kind: fault
    class: advice
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.66.0
    fixed: 4.25.0
    when: >-
      filled(config.kubelet_disk_type) && state.id != null && !same(config.kubelet_disk_type, state.kubelet_disk_type)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/11835
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29135
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/ae6ef02f13
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d24f109ce6
    examples:
      fires:
        config: kubelet_disk_type = "Temporary"
        state: { id: example, kubelet_disk_type: OS }
      quiet:
        config: kubelet_disk_type = "OS"
        state: { id: example, kubelet_disk_type: OS }

  - id: os-sku-default-ubuntu-replaces-pools
    title: os_sku defaults to Ubuntu, which replaces existing pools and clusters
    detail: >-
      Azure reports no OS SKU for Windows pools, nor for pools that earlier releases created, so the default forces a
      replacement. A new Windows pool is refused.
    workaround: Ignore changes to os_sku.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.76.0
    fixed: 2.77.0
    variants:
      - when: >-
          config.os_sku == null && !ignored.os_sku && (same(config.os_type, "Windows") || !known(state.os_sku) ||
          state.os_sku == "")
      - resource: azurerm_kubernetes_cluster
        when: >-
          config.default_node_pool.os_sku == null && !ignored.default_node_pool.os_sku &&
          (!known(state.default_node_pool.os_sku) || state.default_node_pool.os_sku == "")
    errors:
      - Windows does not allow OSSKU selection
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/13306
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/13312
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13284
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13321
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/dde4ab8f4a
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c2096d7207
    examples:
      fires:
        config: os_type = "Windows"
      quiet:
        config: os_type = "Linux"
        state: { os_sku: Ubuntu }

  - id: orchestrator-version-read-empty-after-api-bump
    title: orchestrator_version reads back empty for a pool written by an older release
    detail: >-
      The newer API version reports it only after the pool is written again. Until then the plan shows a change that is
      none.
    workaround: Apply that change once.
    kind: fault
    class: advice
    effect: wrong-output
    resource: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
    introduced: 3.12.0
    fixed: 3.27.0
    variants:
      - resource: azurerm_kubernetes_cluster
        when: >-
          (filled(config.default_node_pool.orchestrator_version) || read.default_node_pool.orchestrator_version) &&
          outside("which release last wrote the pool")
      - resource: azurerm_kubernetes_cluster_node_pool
        when: >-
          (filled(config.orchestrator_version) || read.orchestrator_version) && outside("which release last wrote the
          pool")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/17084
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18130
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/16b9fa0a7d
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/257d4d17ef
    examples:
      fires:
        config: default_node_pool { orchestrator_version = "1.23.8" }
      quiet:
        config: default_node_pool { name = "system" }

  - id: node-pool-delete-ignores-disruption-budgets
    title: Deleting or replacing a pool disregards pod disruption budgets
    detail: The provider tells Azure to override the budgets, so protected pods can stop together.
    workaround: Cordon and drain the nodes first.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.12.0
    fixed: 3.110.0
    when: outside("whether a disruption budget covers pods on the pool")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/17084
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26471
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/16b9fa0a7d
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/e9d4380d6d
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.110.0
        config: name = "example"

  - id: node-pool-delete-now-honours-disruption-budgets
    title: A strict pod disruption budget can stall the deletion of a pool
    detail: >-
      The provider no longer overrides budgets. One that allows no eviction holds up a delete or a replacement that used
      to go through.
    workaround: Loosen the budget or move the workload first.
    kind: fault
    class: advice
    effect: apply-fails
    inferred: true
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.110.0
    when: outside("whether a disruption budget covers pods on the pool")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26471
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/e9d4380d6d
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.109.0
        config: name = "example"

  - id: windows-pool-empty-profile-replaces-pool
    title: An empty Windows profile from Azure replaces the pool
    detail: >-
      The provider reads it as a windows_profile block, whose removal forces a new pool. It was seen after upgrades to
      Kubernetes 1.29.
    workaround: Declare windows_profile with outbound_nat_enabled = true.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.36.0
    fixed: 3.100.0
    when: >-
      same(config.os_type, "Windows") && config.windows_profile == null && !ignored.windows_profile &&
      state.windows_profile != null && filled(state.windows_profile.outbound_nat_enabled)
    edit:
      - fromState: { path: windows_profile, arguments: [outbound_nat_enabled], unless: [null] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/25625
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19663
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25644
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/84dc320ffd
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/143dd9820b
    examples:
      fires:
        config: os_type = "Windows"
        state: { windows_profile: [{ outbound_nat_enabled: true }] }
        becomes: outbound_nat_enabled = true
      quiet:
        config: os_type = "Windows"
        state: { windows_profile: [] }

  - id: windows-pool-outbound-nat-replaces-pool
    title: An outbound NAT value from Azure replaces a Windows pool
    detail: >-
      For some pools Azure reports the setting unasked. With no windows_profile block in the configuration, dropping it
      forces a new pool.
    workaround: Declare windows_profile with the outbound_nat_enabled that state has.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.36.0
    when: >-
      same(config.os_type, "Windows") && config.windows_profile == null && !ignored.windows_profile &&
      state.windows_profile != null
    edit:
      - fromState: { path: windows_profile, arguments: [outbound_nat_enabled], unless: [null] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30757
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19663
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32605
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/84dc320ffd
    examples:
      fires:
        config: os_type = "Windows"
        state: { windows_profile: [{ outbound_nat_enabled: false }] }
        becomes: outbound_nat_enabled = false
      quiet:
        config: os_type = "Windows"
        state: { windows_profile: [] }

  - id: node-pool-create-needs-network-read
    title: Creating a pool needs read access to its network
    detail: >-
      After building the pool, the provider waits on the subnet and the virtual network. Without the right to read them,
      the apply fails. From 4.39.0 the pod subnet counts too.
    workaround: Let the identity that runs Terraform read the virtual network.
    kind: fault
    class: advice
    effect: apply-fails
    inferred: true
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.104.0
    variants:
      - fixed: 4.39.0
        when: filled(config.vnet_subnet_id) && outside("the permissions of the identity that runs Terraform")
      - introduced: 4.39.0
        when: >-
          (filled(config.vnet_subnet_id) || filled(config.pod_subnet_id)) && outside("the permissions of the identity
          that runs Terraform")
    errors:
      - waiting for provisioning state of subnet for AKS Node Pool creation
      - waiting for provisioning state of virtual network for AKS Node Pool creation
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25888
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9857f2e830
    examples:
      fires:
        config: vnet_subnet_id = "subnet"
      quiet:
        config: name = "example"

  - id: node-pools-created-one-at-a-time-3x
    title: Pools in one virtual network are created one at a time
    detail: A lock on the network makes the apply several times as long.
    workaround: Raise timeouts.create, which includes the wait.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.104.0
    fixed: 4.6.0
    when: filled(config.vnet_subnet_id) && outside("whether several pools are created in one apply")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26933
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25888
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27583
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9857f2e830
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/08d43e4eb4
    examples:
      fires:
        config: vnet_subnet_id = "subnet"
      quiet:
        config: name = "example"

  - id: node-pool-create-panics
    title: Creating any node pool crashes the provider
    detail: >-
      The create reads an argument by the name that it had in 3.x. Existing pools are not affected until they are
      replaced.
    workaround: Use 4.0.1 or later before you add or replace a pool.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    fixed: 4.0.1
    errors:
      - interface conversion
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27164
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1c08aaef99
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/77284c2925
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 4.0.1
        config: name = "example"

  - id: parallel-node-pools-race-on-subnet
    title: Pools created together in one subnet sometimes fail
    detail: Nothing keeps one create from starting while the network is still being updated for another.
    workaround: Order the pools with depends_on, or lower -parallelism.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.6.0
    fixed: 4.39.0
    when: >-
      (filled(config.vnet_subnet_id) || filled(config.pod_subnet_id)) && outside("whether several pools are created in
      one apply")
    errors:
      - ReferencedResourceNotProvisioned
      - SetVNetOwnershipFailed
      - VirtualNetworkNotInSucceededState
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30769
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27583
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29537
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/08d43e4eb4
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c863ad7cee
    examples:
      fires:
        config: vnet_subnet_id = "subnet"
      quiet:
        config: name = "example"

  - id: node-pool-change-needs-temporary-name
    title: Resizing a pool needs temporary_name_for_rotation
    detail: >-
      A new vm_size, disk, subnet, zone list, max_pods, snapshot, FIPS, encryption, public IP, kubelet or OS setting
      used to replace the pool. It is now planned in place, fails at apply without the name, and with it rebuilds the
      pool regardless of create_before_destroy.
    workaround: >-
      Set temporary_name_for_rotation before such a change, or force a replacement with replace_triggered_by.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.16.0
    when: '!filled(config.temporary_name_for_rotation)'
    errors:
      - '`temporary_name_for_rotation` must be specified when updating any of the following properties'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27791
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5a1f43365b
      - https://github.com/Azure/terraform-azurerm-aks/issues/663
    examples:
      fires:
        config: name = "example"
      quiet:
        config: temporary_name_for_rotation = "spare"

  - id: node-pool-rotation-sends-node-image-version
    title: Rotating a pool on an older node image fails
    detail: >-
      The request for the new pool carries the old pool's read-only image version, which Azure may no longer accept.
    workaround: Upgrade the node image first, or replace the pool.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.16.0
    fixed: 4.43.0
    when: >-
      filled(config.temporary_name_for_rotation) && outside("whether Azure still accepts the pool's node image")
    errors:
      - NodeImageVersion
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30395
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30225
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27791
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30416
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5a1f43365b
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/070378b0ae
    examples:
      fires:
        config: temporary_name_for_rotation = "spare"
      quiet:
        config: name = "example"

  - id: transparent-huge-page-edit-overridden
    title: A change to transparent_huge_page is overridden by its old name
    detail: >-
      transparent_huge_page_enabled keeps the old value in state and takes priority. The pool is rotated with the old
      setting, and the change is planned again.
    workaround: Make the change through transparent_huge_page_enabled.
    kind: fault
    class: advice
    effect: perpetual-diff
    inferred: true
    resource: [azurerm_kubernetes_cluster_node_pool, azurerm_kubernetes_cluster]
    introduced: 4.36.0
    fixed: 5.0.0
    variants:
      - resource: azurerm_kubernetes_cluster_node_pool
        when: config.linux_os_config.transparent_huge_page != null
      - resource: azurerm_kubernetes_cluster
        when: config.default_node_pool.linux_os_config.transparent_huge_page != null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/268909c823
    examples:
      fires:
        config: linux_os_config { transparent_huge_page = "never" }
      quiet:
        config: linux_os_config {}

  - id: container-log-max-files-edit-overridden
    title: A change to container_log_max_files is overridden by its old name
    detail: >-
      container_log_max_line keeps the old value in state and takes priority. The pool is rotated with the old setting,
      and the change is planned again.
    workaround: Make the change through container_log_max_line.
    kind: fault
    class: advice
    effect: perpetual-diff
    inferred: true
    resource: [azurerm_kubernetes_cluster_node_pool, azurerm_kubernetes_cluster]
    introduced: 4.71.0
    fixed: 5.0.0
    variants:
      - resource: azurerm_kubernetes_cluster_node_pool
        when: config.kubelet_config.container_log_max_files != null
      - resource: azurerm_kubernetes_cluster
        when: config.default_node_pool.kubelet_config.container_log_max_files != null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31721
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9fc021cf27
    examples:
      fires:
        config: kubelet_config { container_log_max_files = 10 }
      quiet:
        config: kubelet_config {}

  - id: node-pools-serialised-by-subnet-name
    title: Pools whose subnets share a name are created one at a time
    detail: >-
      The lock goes by the name of the subnet alone, even across networks and clusters, and makes the apply several
      times as long.
    workaround: Give the subnets different names, or raise timeouts.create.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.39.0
    fixed: 4.68.0
    when: >-
      (filled(config.vnet_subnet_id) || filled(config.pod_subnet_id)) && outside("whether several pools are created in
      one apply")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/32002
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29537
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32001
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c863ad7cee
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/f1d4fde1ad
    examples:
      fires:
        config: vnet_subnet_id = "subnet"
      quiet:
        config: name = "example"

  - id: gpu-driver-replaces-node-pool
    title: A GPU pool without gpu_driver is replaced
    detail: >-
      The provider starts to read the driver setting, which Azure fills in for GPU sizes. Leaving it out then forces a
      new pool.
    workaround: >-
      Set gpu_driver in the same change as the upgrade, to the value that Azure reports: "Install" unless the driver was
      skipped.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.40.0
    variants:
      # No earlier state holds the value, so the size is the only evidence.
      - from: < 4.40.0
        when: >-
          config.gpu_driver == null && !ignored.gpu_driver &&
          known(config.vm_size) && matches(config.vm_size, "^[Ss]tandard_[Nn]") &&
          !known(state.gpu_driver)
        edit:
          - ignore:
              path: gpu_driver
              why: azurerm 4.40 would replace this to clear the driver setting that Azure chose
              followUp: Set gpu_driver to the value that Azure reports, and take it out of ignore_changes.
              lookup: az resource show --ids {id} --query properties.gpuProfile.driver
      - when: >-
          config.gpu_driver == null && !ignored.gpu_driver &&
          filled(state.gpu_driver) && (known(state.gpu_driver) ||
          matches(config.vm_size, "^[Ss]tandard_[Nn]"))
        edit:
          - fromState: { path: gpu_driver }
    errors:
      - '"Install" -> null # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30990
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29954
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a39e6affea
    examples:
      fires:
        config: vm_size = "Standard_NC6s_v3"
        state: { gpu_driver: Install }
        becomes: gpu_driver = "Install"
      quiet:
        config: vm_size = "Standard_D2s_v3"

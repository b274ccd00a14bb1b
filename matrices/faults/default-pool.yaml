# The cluster's default node pool, and its rotation.

formatVersion: 1
entries:
  - id: default-pool-max-count-below-current-count
    title: Lowering the default pool's max_count below its node count fails
    detail: The provider compares max_count with the node count in state, and refuses before it calls Azure.
    workaround: Scale the pool down first, or lower node_count in the same apply.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.5.0
    fixed: 3.114.0
    when: >-
      filled(config.default_node_pool.enable_auto_scaling) && config.default_node_pool.max_count != null &&
      (config.default_node_pool.node_count == null || ignored.default_node_pool.node_count) &&
      state.default_node_pool.node_count != null && state.default_node_pool.node_count >
      config.default_node_pool.max_count
    errors:
      - must be equal to or less than `max_count`
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26417
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9be600d378
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/00db54ef10
    examples:
      fires:
        config: |
          default_node_pool {
            enable_auto_scaling = true
            max_count = 3
          }
        state: { default_node_pool: [{ node_count: 5 }] }
      quiet:
        config: |
          default_node_pool {
            enable_auto_scaling = true
            max_count = 3
          }
        state: { default_node_pool: [{ node_count: 2 }] }

  - id: default-pool-node-labels-replace-cluster
    title: A difference in the default pool's labels replaces the cluster
    detail: >-
      node_labels forces a new cluster here, whether the configuration or Azure changed them. From 2.74.0, leaving the
      argument out is harmless.
    workaround: Ignore changes to default_node_pool[0].node_labels.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.14.0
    fixed: 3.6.0
    edit:
      - fromState: { path: default_node_pool.node_labels, overwrite: true, unless: [] }
    variants:
      - fixed: 2.74.0
        when: >-
          state.id != null && !ignored.default_node_pool.node_labels && !same(config.default_node_pool.node_labels,
          state.default_node_pool.node_labels)
      - introduced: 2.74.0
        when: >-
          filled(config.default_node_pool.node_labels) && state.id != null && !ignored.default_node_pool.node_labels &&
          !same(config.default_node_pool.node_labels, state.default_node_pool.node_labels)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/7233
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16360
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/8fded1e4a5
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c12450acb2
    examples:
      fires:
        config: default_node_pool { node_labels = { tier = "system" } }
        state: { id: example, default_node_pool: [{ node_labels: { tier: core } }] }
        becomes: '"core"'
      quiet:
        config: default_node_pool { node_labels = { tier = "system" } }
        state: { id: example, default_node_pool: [{ node_labels: { tier: system } }] }

  - id: unsupported-kubernetes-version-blocks-default-pool-update
    title: The default pool cannot be updated once its Kubernetes version is out of support
    detail: >-
      The provider checks orchestrator_version against the versions on offer at every update of the pool, even if the
      version stays the same.
    workaround: Upgrade Kubernetes first, or in the same apply.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.14.0
    fixed: 3.4.0
    when: outside("whether Azure still offers the pool's Kubernetes version")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8147
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16551
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c86ac06965
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/80adb3492f
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.4.0
        config: name = "example"

  - id: default-pool-node-taints-rejected
    aliases: [2.35.0/cluster/default_node_pool.node_taints]
    title: Taints on the default pool pass the plan and fail the apply
    detail: >-
      AKS no longer lets every node of the default pool be tainted, except for CriticalAddonsOnly, which has its own
      argument from 2.47.0. node_taints is gone from 4.0.0.
    workaround: Use only_critical_addons_enabled, or put the taints on a separate node pool.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.35.0
    when: filled(config.default_node_pool.node_taints)
    manual: >-
      Move the tainted workload of {address} to a separate node pool, and remove default_node_pool.node_taints.
    variants:
      - fixed: 2.47.0
      - introduced: 2.47.0
        from: < 2.47.0
        edit:
          - set: { path: default_node_pool.only_critical_addons_enabled, to: true }
          - remove: { path: default_node_pool.node_taints }
        editIf: same(config.default_node_pool.node_taints, ["CriticalAddonsOnly=true:NoSchedule"])
      - introduced: 2.47.0
        from: '>= 2.47.0'
        edit:
          - remove: { path: default_node_pool.node_taints }
        editIf: >-
          same(config.default_node_pool.node_taints, ["CriticalAddonsOnly=true:NoSchedule"]) &&
          filled(config.default_node_pool.only_critical_addons_enabled)
    errors:
      - The AKS API has removed support for tainting all nodes in the default node pool
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8982
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/50f72e50ed
    examples:
      fires:
        to: 2.47.0
        config: default_node_pool { node_taints = ["CriticalAddonsOnly=true:NoSchedule"] }
        becomes: only_critical_addons_enabled = true
      quiet:
        config: default_node_pool { node_taints = [] }

  - id: default-pool-zones-replace-cluster
    aliases: [2.36.0/cluster/default_node_pool.availability_zones]
    title: A difference in the default pool's zones replaces the cluster
    detail: The zones force a new cluster here. In 2.x they are a list, so their order counts too.
    workaround: List the zones exactly as state has them.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.36.0
    fixed: 3.59.0
    variants:
      - fixed: 3.0.0
        when: >-
          state.id != null && !ignored.default_node_pool.availability_zones &&
          (!same(config.default_node_pool.availability_zones, state.default_node_pool.availability_zones) ||
          filled(config.default_node_pool.availability_zones) && join(",", config.default_node_pool.availability_zones)
          != join(",", state.default_node_pool.availability_zones))
        edit:
          - fromState: { path: default_node_pool.availability_zones, overwrite: true, unless: [] }
      - introduced: 3.0.0
        when: >-
          state.id != null && !ignored.default_node_pool.zones && !same(config.default_node_pool.zones,
          state.default_node_pool.zones)
        edit:
          - fromState: { path: default_node_pool.zones, overwrite: true, unless: [] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8814
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21719
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3ad1f5369d
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/727c3c4f2f
    examples:
      fires:
        config: default_node_pool { availability_zones = ["2", "1"] }
        state: { id: example, default_node_pool: [{ availability_zones: ['1', '2'] }] }
        becomes: availability_zones = ["1", "2"]
      quiet:
        config: default_node_pool { availability_zones = ["1", "2"] }
        state: { id: example, default_node_pool: [{ availability_zones: ['1', '2'] }] }

  - id: default-pool-version-must-equal-control-plane-on-create
    title: Creating the cluster fails unless both Kubernetes versions are spelt alike
    detail: >-
      kubernetes_version and default_node_pool.orchestrator_version are compared as text at apply time, so 1.30 and
      1.30.4 differ. A replacement is hit too.
    workaround: Give both the same value, or leave orchestrator_version out.
    kind: fault
    class: advice
    effect: apply-fails
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.4.0
    when: >-
      filled(config.kubernetes_version) && filled(config.default_node_pool.orchestrator_version) &&
      !same(config.kubernetes_version, config.default_node_pool.orchestrator_version)
    errors:
      - version mismatch between the control plane running
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16551
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/80adb3492f
    examples:
      fires:
        config: |
          kubernetes_version = "1.30"
          default_node_pool { orchestrator_version = "1.30.4" }
      quiet:
        config: |
          kubernetes_version = "1.30"
          default_node_pool { orchestrator_version = "1.30" }

  - id: default-pool-resize-needs-temporary-name
    title: Resizing the default pool needs temporary_name_for_rotation
    detail: >-
      A new vm_size used to replace the cluster. It is now planned in place, fails at apply without the name, and with
      it rebuilds every system node. From 3.59.0 the same goes for disks, subnets, zones, max_pods, os_sku, host
      encryption, public IPs, only_critical_addons_enabled and the kubelet and OS settings; from 4.24.0 for
      fips_enabled; from 4.25.0 for kubelet_disk_type.
    workaround: Set temporary_name_for_rotation before such a change, and expect disruption.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    when: '!filled(config.default_node_pool.temporary_name_for_rotation)'
    errors:
      - '`temporary_name_for_rotation` must be specified when updating'
      - '`temporary_name_for_rotation` must be specified when updating any of the following properties
        ["default_node_pool'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/23084
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21719
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
    examples:
      fires:
        config: default_node_pool { vm_size = "Standard_D2s_v3" }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: rotation-drops-host-encryption
    title: Rotating the default pool drops host encryption
    detail: >-
      The pool that a rotation builds, after a new vm_size for instance, is requested without host encryption. The plan
      after that replaces the cluster.
    workaround: Make no change that rotates the default pool on these releases.
    kind: fault
    class: advice
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    fixed: 3.52.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) &&
      filled(config.default_node_pool.enable_host_encryption)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21379
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/bc7d9f4f0f
    examples:
      fires:
        config: |
          default_node_pool {
            temporary_name_for_rotation = "spare"
            enable_host_encryption = true
          }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: rotation-drops-os-sku
    title: Rotating the default pool drops its os_sku
    detail: >-
      The pool that a rotation builds, after a new vm_size for instance, is requested without its os_sku. The plan after
      that replaces the cluster.
    workaround: Make no change that rotates the default pool on these releases.
    kind: fault
    class: advice
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    fixed: 3.59.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) && filled(config.default_node_pool.os_sku) &&
      !same(config.default_node_pool.os_sku, "Ubuntu")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21976
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a53353bc41
    examples:
      fires:
        config: |
          default_node_pool {
            temporary_name_for_rotation = "spare"
            os_sku = "Mariner"
          }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: rotation-drops-ultra-ssd
    title: Rotating the default pool drops Ultra SSD support
    detail: >-
      The pool that a rotation builds, after a new vm_size for instance, is requested without Ultra SSD support. The
      plan after that replaces the cluster, or from 3.59.0 rotates the pool again.
    workaround: Make no change that rotates the default pool on these releases.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    fixed: 3.68.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) && filled(config.default_node_pool.ultra_ssd_enabled)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22723
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/396d089a02
    examples:
      fires:
        config: |
          default_node_pool {
            temporary_name_for_rotation = "spare"
            ultra_ssd_enabled = true
          }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: rotation-drops-capacity-reservation
    title: Rotating the default pool drops its capacity reservation
    detail: >-
      The pool that a rotation builds, after a new vm_size for instance, is requested without its capacity reservation.
      The plan after that replaces the cluster.
    workaround: Make no change that rotates the default pool on these releases.
    kind: fault
    class: advice
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    fixed: 4.60.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) &&
      filled(config.default_node_pool.capacity_reservation_group_id)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30637
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30654
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9a4a0aa5a6
    examples:
      fires:
        config: |
          default_node_pool {
            temporary_name_for_rotation = "spare"
            capacity_reservation_group_id = "reservation"
          }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: rotation-drops-host-group
    title: Rotating the default pool drops its host group
    detail: >-
      The pool that a rotation builds, after a new vm_size for instance, is requested without its host group. The plan
      after that replaces the cluster.
    workaround: Make no change that rotates the default pool on these releases.
    kind: fault
    class: advice
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) && filled(config.default_node_pool.host_group_id)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
    examples:
      fires:
        config: |
          default_node_pool {
            temporary_name_for_rotation = "spare"
            host_group_id = "hosts"
          }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: rotation-drops-gpu-driver
    title: Rotating the default pool drops gpu_driver = "None"
    detail: >-
      The pool that a rotation builds, after a new vm_size for instance, is requested without gpu_driver = "None". The
      plan after that replaces the cluster.
    workaround: Make no change that rotates the default pool on these releases.
    kind: fault
    class: advice
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.40.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) && same(config.default_node_pool.gpu_driver, "None")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29954
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a39e6affea
    examples:
      fires:
        config: |
          default_node_pool {
            temporary_name_for_rotation = "spare"
            gpu_driver = "None"
          }
      quiet:
        config: default_node_pool { temporary_name_for_rotation = "spare" }

  - id: default-pool-rotation-ignores-disruption-budgets
    title: Rotating the default pool disregards pod disruption budgets
    detail: >-
      The old pool and the temporary one are both deleted with the budgets overridden, so protected pods can stop
      together.
    workaround: Move protected workloads off the default pool before a rotation.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.47.0
    fixed: 3.108.0
    when: >-
      filled(config.default_node_pool.temporary_name_for_rotation) && outside("whether a disruption budget covers pods
      on the pool")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26273
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20628
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26274
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1cafb6b4be
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/fb72d2b17f
    examples:
      fires:
        config: default_node_pool { temporary_name_for_rotation = "spare" }
      quiet:
        config: default_node_pool { name = "system" }

  - id: default-pool-fips-still-replaces-cluster
    title: Changing the default pool's fips_enabled replaces the cluster
    detail: >-
      The changelog of 3.80.0 announces a rotation instead, but the argument goes on forcing a new cluster, as it has
      since 2.66.0.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.80.0
    fixed: 4.24.0
    when: >-
      known(state.default_node_pool.fips_enabled) && state.default_node_pool != null &&
      !ignored.default_node_pool.fips_enabled && filled(config.default_node_pool.fips_enabled) !=
      filled(state.default_node_pool.fips_enabled)
    manual: Make default_node_pool.fips_enabled in {address} agree with the cluster, or use 4.24.0 or later.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23612
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29096
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2bde46db6d
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9df90e45ab
    examples:
      fires:
        config: default_node_pool { fips_enabled = true }
        state: { default_node_pool: [{ fips_enabled: false }] }
      quiet:
        config: default_node_pool { fips_enabled = true }
        state: { default_node_pool: [{ fips_enabled: true }] }

  - id: default-pool-host-encryption-and-public-ip-swapped
    title: The default pool loses host encryption and may get public IPs
    detail: >-
      Whenever the pool is created or updated, host encryption is sent as off and its value is sent as the public IP
      setting. Asking for encryption thus asks for unencrypted nodes with public addresses.
    kind: fault
    class: blocks
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    fixed: 4.1.0
    when: >-
      filled(config.default_node_pool.host_encryption_enabled) || filled(config.default_node_pool.node_public_ip_enabled)
    manual: Use 4.1.0 or later.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26231
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27218
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/4335e31da8
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/ff903f19e0
    examples:
      fires:
        from: 4.0.0
        to: 4.0.1
        config: default_node_pool { host_encryption_enabled = true }
      quiet:
        from: 4.0.0
        to: 4.0.1
        config: default_node_pool { host_encryption_enabled = false }

  - id: gpu-driver-replaces-cluster
    title: A GPU default pool without gpu_driver replaces the cluster
    detail: >-
      The provider starts to read the driver setting, which Azure fills in for GPU sizes. Leaving it out then forces a
      new cluster.
    workaround: >-
      Set gpu_driver in the same change as the upgrade, to the value that Azure reports: "Install" unless the driver was
      skipped.
    kind: fault
    class: blocks-with-state
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.40.0
    variants:
      # No earlier state holds the value, so the size is the only evidence.
      - from: < 4.40.0
        when: >-
          config.default_node_pool.gpu_driver == null && !ignored.default_node_pool.gpu_driver &&
          known(config.default_node_pool.vm_size) && matches(config.default_node_pool.vm_size, "^[Ss]tandard_[Nn]") &&
          !known(state.default_node_pool.gpu_driver)
        edit:
          - ignore:
              path: default_node_pool.gpu_driver
              why: azurerm 4.40 would replace this to clear the driver setting that Azure chose
              followUp: Set gpu_driver to the value that Azure reports, and take it out of ignore_changes.
              lookup: >-
                az aks show --resource-group {resource_group_name} --name {name} --query "agentPoolProfiles[].[name, gpuProfile.driver]"
      - when: >-
          config.default_node_pool.gpu_driver == null && !ignored.default_node_pool.gpu_driver &&
          filled(state.default_node_pool.gpu_driver) && (known(state.default_node_pool.gpu_driver) ||
          matches(config.default_node_pool.vm_size, "^[Ss]tandard_[Nn]"))
        edit:
          - fromState: { path: default_node_pool.gpu_driver }
    errors:
      - '"Install" -> null # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29954
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a39e6affea
    examples:
      fires:
        config: default_node_pool { vm_size = "Standard_NC6s_v3" }
        state: { default_node_pool: [{ gpu_driver: Install }] }
        becomes: gpu_driver = "Install"
      quiet:
        config: default_node_pool { vm_size = "Standard_D2s_v3" }

  - id: default-pool-node-count-change-rejected
    title: An update fails when node_count differs from the size that the autoscaler chose
    detail: With autoscaling on, the provider refuses any change to the default pool's node_count.
    workaround: Leave node_count out, or ignore changes to it.
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.5.0
    when: >-
      (filled(config.default_node_pool.enable_auto_scaling) || filled(config.default_node_pool.auto_scaling_enabled)) &&
      config.default_node_pool.node_count != null && !ignored.default_node_pool.node_count
    errors:
      - 'cannot change `node_count` when `enable_auto_scaling` is set to `true`'
      - 'cannot change `node_count` when `auto_scaling_enabled` is set to `true`'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8007
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/14522
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/6095
    examples:
      fires:
        config: |
          default_node_pool {
            enable_auto_scaling = true
            node_count = 2
          }
      quiet:
        config: default_node_pool { enable_auto_scaling = true }

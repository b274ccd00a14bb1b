# The upgrade_settings block of the default pool and of separate pools.

formatVersion: 1
entries:
  - id: upgrade-settings-max-surge-drift-cluster
    title: Every plan removes the default pool's max surge
    detail: >-
      From Kubernetes 1.28, Azure gives each pool a max surge of 10%. With no upgrade_settings block, every apply
      updates the pool in vain.
    workaround: Declare upgrade_settings with the max_surge that Azure reports, usually "10%".
    kind: fault
    class: blocks-with-state
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster
    introduced: 2.48.0
    when: >-
      config.default_node_pool.upgrade_settings == null && !ignored.default_node_pool.upgrade_settings.max_surge &&
      filled(state.default_node_pool.upgrade_settings.max_surge)
    variants:
      - fixed: 3.106.0
        edit:
          - fromState: { path: default_node_pool.upgrade_settings, arguments: [max_surge] }
      - introduced: 3.106.0
        edit:
          - fromState:
              { path: default_node_pool.upgrade_settings, arguments: [max_surge, node_soak_duration_in_minutes] }
    errors:
      - max_surge = "10%" -> null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/24020
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/10376
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/0ea3e92c00
    examples:
      fires:
        config: default_node_pool { name = "main" }
        state: { default_node_pool: [{ upgrade_settings: [{ max_surge: 10% }] }] }
        becomes: max_surge = "10%"
      quiet:
        config: |
          default_node_pool {
            upgrade_settings { max_surge = "10%" }
          }
        state: { default_node_pool: [{ upgrade_settings: [{ max_surge: 10% }] }] }

  - id: upgrade-settings-max-surge-drift-node-pool
    title: Every plan removes the pool's max surge
    detail: >-
      From Kubernetes 1.28, Azure gives each regular pool a max surge of 10%. With no upgrade_settings block, every
      apply updates the pool in vain.
    workaround: Declare upgrade_settings with the max_surge that Azure reports, usually "10%".
    kind: fault
    class: blocks-with-state
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.48.0
    when: >-
      !same(config.priority, "Spot") && config.upgrade_settings == null && !ignored.upgrade_settings.max_surge &&
      filled(state.upgrade_settings.max_surge)
    variants:
      - fixed: 3.106.0
        edit:
          - fromState: { path: upgrade_settings, arguments: [max_surge] }
      - introduced: 3.106.0
        edit:
          - fromState: { path: upgrade_settings, arguments: [max_surge, node_soak_duration_in_minutes] }
    errors:
      - max_surge = "10%" -> null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/24020
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/10376
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/0ea3e92c00
    examples:
      fires:
        config: name = "main"
        state: { upgrade_settings: [{ max_surge: 10% }] }
        becomes: max_surge = "10%"
      quiet:
        config: upgrade_settings { max_surge = "10%" }
        state: { upgrade_settings: [{ max_surge: 10% }] }

  - id: drain-timeout-unset-replaces-cluster
    aliases: [3.106.0/cluster/default_node_pool.upgrade_settings.drain_timeout_in_minutes]
    title: An omitted drain timeout replaces the cluster
    detail: >-
      The Azure CLI can leave a drain timeout of 30 minutes on the default pool. Going from a timeout to none forces a
      new cluster, with no other change than the upgrade.
    workaround: Set upgrade_settings.drain_timeout_in_minutes to the value that Azure reports.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.106.0
    manual: >-
      Set default_node_pool.upgrade_settings.drain_timeout_in_minutes in {address} to the value that Azure reports, or
      add default_node_pool[0].upgrade_settings to ignore_changes.
    variants:
      - when: >-
          config.default_node_pool.upgrade_settings.drain_timeout_in_minutes == null &&
          !ignored.default_node_pool.upgrade_settings.drain_timeout_in_minutes &&
          filled(state.default_node_pool.upgrade_settings.drain_timeout_in_minutes)
        edit:
          - fromState: { path: default_node_pool.upgrade_settings, arguments: [max_surge, drain_timeout_in_minutes] }
          - fromState: { path: default_node_pool.upgrade_settings.drain_timeout_in_minutes }
      - when: >-
          config.default_node_pool.upgrade_settings.drain_timeout_in_minutes != null &&
          !filled(config.default_node_pool.upgrade_settings.drain_timeout_in_minutes) &&
          !ignored.default_node_pool.upgrade_settings.drain_timeout_in_minutes &&
          filled(state.default_node_pool.upgrade_settings.drain_timeout_in_minutes)
        edit:
          - fromState: { path: default_node_pool.upgrade_settings.drain_timeout_in_minutes, overwrite: true }
    errors:
      - 'drain_timeout_in_minutes = 30 -> null # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26568
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26137
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d8cc46d6c8
    examples:
      fires:
        config: |
          default_node_pool {
            upgrade_settings { max_surge = "10%" }
          }
        state:
          default_node_pool:
            - upgrade_settings:
                - max_surge: 10%
                  drain_timeout_in_minutes: 30
        becomes: drain_timeout_in_minutes = 30
      quiet:
        config: |
          default_node_pool {
            upgrade_settings { max_surge = "10%" }
          }
        state:
          default_node_pool:
            - upgrade_settings:
                - max_surge: 10%
                  drain_timeout_in_minutes: 0

  - id: drain-timeout-unset-replaces-node-pool
    aliases: [3.106.0/node_pool/upgrade_settings.drain_timeout_in_minutes]
    title: An omitted drain timeout replaces the pool
    detail: >-
      The Azure CLI can leave a drain timeout of 30 minutes on a pool. Going from a timeout to none forces a new pool,
      with no other change than the upgrade.
    workaround: Set upgrade_settings.drain_timeout_in_minutes to the value that Azure reports.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.106.0
    manual: >-
      Set upgrade_settings.drain_timeout_in_minutes in {address} to the value that Azure reports, or add
      upgrade_settings to ignore_changes.
    variants:
      - when: >-
          config.upgrade_settings.drain_timeout_in_minutes == null && !ignored.upgrade_settings.drain_timeout_in_minutes
          && filled(state.upgrade_settings.drain_timeout_in_minutes)
        edit:
          - fromState: { path: upgrade_settings, arguments: [max_surge, drain_timeout_in_minutes] }
          - fromState: { path: upgrade_settings.drain_timeout_in_minutes }
        editIf: config.upgrade_settings != null || !same(config.priority, "Spot")
      - when: >-
          config.upgrade_settings.drain_timeout_in_minutes != null &&
          !filled(config.upgrade_settings.drain_timeout_in_minutes) &&
          !ignored.upgrade_settings.drain_timeout_in_minutes && filled(state.upgrade_settings.drain_timeout_in_minutes)
        edit:
          - fromState: { path: upgrade_settings.drain_timeout_in_minutes, overwrite: true }
    errors:
      - 'drain_timeout_in_minutes = 30 -> null # forces replacement'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26568
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26137
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d8cc46d6c8
    examples:
      fires:
        config: upgrade_settings { max_surge = "10%" }
        state: { upgrade_settings: [{ max_surge: 10%, drain_timeout_in_minutes: 30 }] }
        becomes: drain_timeout_in_minutes = 30
      quiet:
        config: upgrade_settings { max_surge = "10%" }
        state: { upgrade_settings: [{ max_surge: 10%, drain_timeout_in_minutes: 0 }] }

  - id: spot-pool-empty-upgrade-settings-diff
    title: Every plan removes a Spot pool's empty upgrade_settings
    detail: Azure returns empty upgrade settings for a Spot pool, and the provider reads them as a block.
    workaround: Ignore changes to upgrade_settings.
    kind: fault
    class: blocks
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.106.0
    fixed: 3.111.0
    when: same(config.priority, "Spot") && config.upgrade_settings == null && !ignored.upgrade_settings
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26137
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26541
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d8cc46d6c8
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a7e21cad21
    examples:
      fires:
        config: priority = "Spot"
      quiet:
        config: priority = "Regular"

  - id: undrainable-node-behavior-unset-replaces-cluster
    title: An undrainable node behaviour that the configuration omits replaces the cluster
    detail: >-
      The provider starts to read the setting from the default pool, and going from a value to none forces a new cluster.
    workaround: Set upgrade_settings.undrainable_node_behavior to the value that Azure reports.
    kind: fault
    class: blocks-with-state
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.53.0
    edit:
      - fromState: { path: default_node_pool.upgrade_settings.undrainable_node_behavior }
    variants:
      - from: < 4.53.0
        when: >-
          config.default_node_pool.upgrade_settings.undrainable_node_behavior == null &&
          !ignored.default_node_pool.upgrade_settings.undrainable_node_behavior &&
          filled(state.default_node_pool.upgrade_settings.undrainable_node_behavior)
      - from: '>= 4.53.0'
        when: >-
          known(state.default_node_pool.upgrade_settings.undrainable_node_behavior) &&
          config.default_node_pool.upgrade_settings.undrainable_node_behavior == null &&
          !ignored.default_node_pool.upgrade_settings.undrainable_node_behavior &&
          filled(state.default_node_pool.upgrade_settings.undrainable_node_behavior)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30563
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/eab30fab8d
    examples:
      fires:
        config: |
          default_node_pool {
            upgrade_settings { max_surge = "10%" }
          }
        state:
          default_node_pool:
            - upgrade_settings:
                - max_surge: 10%
                  undrainable_node_behavior: Cordon
        becomes: undrainable_node_behavior = "Cordon"
      quiet:
        config: |
          default_node_pool {
            upgrade_settings { max_surge = "10%" }
          }
        state:
          default_node_pool:
            - upgrade_settings:
                - max_surge: 10%
                  undrainable_node_behavior: ''

  - id: undrainable-node-behavior-unset-replaces-node-pool
    title: An undrainable node behaviour that the configuration omits replaces the pool
    detail: The provider starts to read the setting, and going from a value to none forces a new pool.
    workaround: Set upgrade_settings.undrainable_node_behavior to the value that Azure reports.
    kind: fault
    class: blocks-with-state
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.53.0
    edit:
      - fromState: { path: upgrade_settings.undrainable_node_behavior }
    variants:
      - from: < 4.53.0
        when: >-
          config.upgrade_settings.undrainable_node_behavior == null &&
          !ignored.upgrade_settings.undrainable_node_behavior &&
          filled(state.upgrade_settings.undrainable_node_behavior)
      - from: '>= 4.53.0'
        when: >-
          known(state.upgrade_settings.undrainable_node_behavior) && config.upgrade_settings.undrainable_node_behavior
          == null && !ignored.upgrade_settings.undrainable_node_behavior &&
          filled(state.upgrade_settings.undrainable_node_behavior)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30563
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/eab30fab8d
    examples:
      fires:
        config: upgrade_settings { max_surge = "10%" }
        state: { upgrade_settings: [{ max_surge: 10%, undrainable_node_behavior: Cordon }] }
        becomes: undrainable_node_behavior = "Cordon"
      quiet:
        config: upgrade_settings { max_surge = "10%" }
        state: { upgrade_settings: [{ max_surge: 10%, undrainable_node_behavior: '' }] }

  - id: empty-max-surge-rejected
    title: An empty max_surge is refused
    detail: >-
      An empty string was the way to give a Spot pool a drain timeout. It no longer validates, and max_surge can be left
      out only from 4.65.0.
    workaround: From 4.65.0, leave max_surge out of Spot pools.
    kind: change
    class: blocks
    effect: invalid
    inferred: true
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.53.0
    when: >-
      (known(config.upgrade_settings.max_surge) || same(config.priority, "Spot")) && config.upgrade_settings.max_surge
      == ""
    manual: Give {address} a max_surge, or for a Spot pool make it null and use 4.65.0 or later.
    variants:
      - fixed: 4.65.0
      - introduced: 4.65.0
        edit:
          - remove: { path: upgrade_settings.max_surge }
        editIf: same(config.priority, "Spot") && config.upgrade_settings.max_surge == ""
    errors:
      - to not be an empty string
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26568
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30563
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/eab30fab8d
    examples:
      fires:
        to: 4.65.0
        config: |
          priority = "Spot"
          upgrade_settings {
            max_surge = ""
            drain_timeout_in_minutes = 30
          }
        becomes: upgrade_settings { drain_timeout_in_minutes = 30 }
      quiet:
        config: upgrade_settings { max_surge = "10%" }

  - id: spot-pool-cannot-declare-upgrade-settings
    title: A Spot pool cannot have upgrade_settings
    detail: The block needs max_surge or max_unavailable, and Spot pools support neither.
    workaround: Remove the block, and ignore changes to upgrade_settings.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.53.0
    fixed: 4.65.0
    when: >-
      same(config.priority, "Spot") && config.upgrade_settings != null && config.upgrade_settings.max_surge == null &&
      config.upgrade_settings.max_unavailable == null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30563
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31129
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/eab30fab8d
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/bcaf8b6b32
    examples:
      fires:
        config: |
          priority = "Spot"
          upgrade_settings { drain_timeout_in_minutes = 30 }
      quiet:
        config: priority = "Spot"

  - id: spot-pool-max-surge-rejected-at-plan
    title: max_surge and max_unavailable are refused on a Spot pool
    detail: A new check refuses any value, "0" included, although 4.53.0 to 4.64.0 demanded one of the two.
    workaround: Remove both arguments from Spot pools.
    kind: change
    class: blocks
    effect: invalid
    inferred: true
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.65.0
    when: >-
      same(config.priority, "Spot") && (config.upgrade_settings.max_surge != null && config.upgrade_settings.max_surge
      != "" || config.upgrade_settings.max_unavailable != null)
    edit:
      - remove: { path: upgrade_settings.max_surge }
      - remove: { path: upgrade_settings.max_unavailable }
      - remove: { path: upgrade_settings, ifEmpty: true }
    editIf: same(config.priority, "Spot")
    manual: Make max_surge and max_unavailable null in {address} where the priority is Spot.
    errors:
      - '`max_surge` cannot be set when `priority` is set to `Spot`'
      - '`max_unavailable` cannot be set when `priority` is set to `Spot`'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/31129
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/bcaf8b6b32
    examples:
      fires:
        config: |
          priority = "Spot"
          upgrade_settings {
            max_surge = "0"
            drain_timeout_in_minutes = 30
          }
        becomes: upgrade_settings { drain_timeout_in_minutes = 30 }
      quiet:
        config: upgrade_settings { max_surge = "10%" }

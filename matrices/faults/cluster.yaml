# The tier, upgrade channels, maintenance windows and the reading of a cluster.

formatVersion: 1
entries:
  - id: pod-security-policy-rejected
    aliases: [2.35.0/cluster/enable_pod_security_policy]
    title: enable_pod_security_policy = true passes the plan and fails the apply
    detail: >-
      AKS withdrew pod security policies. The provider refuses to create a cluster with them or to turn them on. The
      argument is gone from 4.0.0.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.35.0
    when: >-
      filled(config.enable_pod_security_policy) && !(known(state.enable_pod_security_policy) &&
      filled(state.enable_pod_security_policy))
    manual: >-
      Remove enable_pod_security_policy from {address}, and enforce the rules with Azure Policy or Pod Security
      Admission.
    errors:
      - The AKS API has removed support for this field on 2020-10-15
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8982
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/50f72e50ed
    examples:
      fires:
        config: enable_pod_security_policy = true
      quiet:
        config: enable_pod_security_policy = false

  - id: public-network-access-nil-crash
    title: A refresh crashes when Azure returns no public network access value
    detail: The read does not allow for the field being absent. It can happen with any configuration.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 3.29.0
    fixed: 3.29.1
    when: outside("whether Azure returns publicNetworkAccess")
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/19045
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18705
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19048
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/4d482bd345
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/80834601a9
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.29.1
        config: name = "example"

  - id: autoscaler-expander-sent-empty
    title: Creating a cluster fails when auto_scaler_profile has no expander
    detail: The provider sends an empty expander, which Azure refuses.
    workaround: Set expander = "random".
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.29.0
    fixed: 3.30.0
    when: config.auto_scaler_profile != null && config.auto_scaler_profile.expander == null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/19034
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18705
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19057
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/4d482bd345
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2e2d1ad594
    examples:
      fires:
        config: auto_scaler_profile {}
      quiet:
        config: auto_scaler_profile { expander = "random" }

  - id: upgrade-channel-nil-crash
    title: A refresh or import crashes when the upgrade profile has no channel
    detail: The read assumes that an auto-upgrade profile always names a channel.
    workaround: First give the cluster a channel with the Azure CLI; none will do.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 3.29.0
    fixed: 3.40.0
    when: config.automatic_channel_upgrade == null && outside("whether Azure returns an upgrade channel")
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18705
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20107
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/4d482bd345
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3aabef18ed
    examples:
      fires:
        config: name = "example"
      quiet:
        config: automatic_channel_upgrade = "patch"

  - id: security-profile-nil-crash-3-40
    title: A refresh crashes when Azure returns no security profile
    detail: It can happen with any configuration. 3.44.1 guards only one of the two reads.
    kind: fault
    class: advice
    effect: crash
    resource: [azurerm_kubernetes_cluster, data.azurerm_kubernetes_cluster]
    introduced: 3.40.0
    fixed: 3.45.0
    when: outside("whether Azure returns a security profile")
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20508
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19893
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20517
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20584
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/31237e94c8
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/6be7c2a487
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.45.0
        config: name = "example"

  - id: security-profile-nil-crash-3-63
    title: A refresh crashes when Azure returns no security profile
    detail: >-
      Support for custom CA certificates brought back an unguarded read of the profile. It can happen with any
      configuration.
    kind: fault
    class: advice
    effect: crash
    resource: [azurerm_kubernetes_cluster, data.azurerm_kubernetes_cluster]
    introduced: 3.63.0
    fixed: 3.79.0
    when: outside("whether Azure returns a security profile")
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22032
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23392
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23737
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3de657e70d
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/269916288c
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.79.0
        config: name = "example"

  - id: sku-tier-standard-rejected-by-api
    title: sku_tier = "Standard" passes the plan and fails the apply
    detail: The provider knows the new name of the tier, but the API version that it calls does not.
    workaround: Keep "Paid" until 3.51.0.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.46.0
    fixed: 3.51.0
    when: same(config.sku_tier, "Standard")
    errors:
      - SkuNotAvailable
      - Standard managed cluster SKU tier is invalid
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20887
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20734
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21256
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/f2a2bc2bcf
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/48d2873cef
    examples:
      fires:
        config: sku_tier = "Standard"
      quiet:
        config: sku_tier = "Paid"

  - id: sku-tier-paid-removed
    aliases: [3.51.0/cluster/sku_tier]
    title: sku_tier = "Paid" is now spelt "Standard"
    detail: >-
      The old name is refused from this minor release. Dropping the argument would move the cluster to the free tier,
      which has no SLA.
    workaround: Write "Standard".
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.51.0
    edit:
      - map: { path: sku_tier, values: { Paid: Standard } }
    errors:
      - sku_tier to be one of
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20887
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21256
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/48d2873cef
    examples:
      fires:
        config: sku_tier = "Paid"
        becomes: sku_tier = "Standard"
      quiet:
        config: sku_tier = "Free"

  - id: node-image-channel-demands-os-channel
    title: The node-image upgrade channel demands a node OS channel
    detail: >-
      Creating the cluster or changing its channel fails unless node_os_channel_upgrade, then in preview, is set too.
    workaround: Set node_os_channel_upgrade = "NodeImage".
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.62.0
    fixed: 3.63.0
    when: same(config.automatic_channel_upgrade, "node-image") && config.node_os_channel_upgrade == null
    errors:
      - '`node_os_channel_upgrade` cannot be set to a value other than `NodeImage`'
      - '`node_os_channel_upgrade` must be set to `NodeImage`'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22187
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22284
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5e1828aed4
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/ed8e0b6508
    examples:
      fires:
        config: automatic_channel_upgrade = "node-image"
      quiet:
        config: automatic_channel_upgrade = "patch"

  - id: maintenance-window-stale-start-date
    title: Editing a maintenance window fails once its start date has passed
    detail: >-
      The start_date in state, usually filled in on creation, is sent again, and Azure accepts no date in the past.
    workaround: Give start_date a future time in the same edit.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.63.0
    fixed: 3.84.0
    when: config.maintenance_window_auto_upgrade != null || config.maintenance_window_node_os != null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/22762
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21760
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23985
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/b915ee4e77
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/6ed0029c13
    examples:
      fires:
        config: maintenance_window_node_os { frequency = "Daily" }
      quiet:
        config: name = "example"

  - id: deleted-maintenance-window-not-noticed
    title: A maintenance window deleted in Azure goes unnoticed
    detail: A refresh keeps the block in state, so the plan is clean while the cluster has no window.
    kind: fault
    class: advice
    effect: wrong-output
    resource: azurerm_kubernetes_cluster
    introduced: 3.63.0
    fixed: 4.8.0
    when: >-
      (config.maintenance_window != null || config.maintenance_window_auto_upgrade != null ||
      config.maintenance_window_node_os != null) && outside("whether the window still exists in Azure")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21760
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26915
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/b915ee4e77
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/35a4a02c94
    examples:
      fires:
        config: maintenance_window_node_os { frequency = "Daily" }
      quiet:
        config: name = "example"

  - id: vpa-outputs-no-longer-populated
    title: The vertical pod autoscaler's read-only attributes are always empty
    detail: >-
      The provider no longer fills in vertical_pod_autoscaler_update_mode or vertical_pod_autoscaler_controlled_values.
      Both are gone from 4.0.0.
    kind: fault
    class: blocks
    effect: wrong-output
    resource: azurerm_kubernetes_cluster
    introduced: 3.105.0
    when: >-
      read.workload_autoscaler_profile.vertical_pod_autoscaler_update_mode ||
      read.workload_autoscaler_profile.vertical_pod_autoscaler_controlled_values
    manual: Remove the references to these two attributes of {address}.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25663
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5de26c0aa2
    examples:
      fires:
        config: name = "example"
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.workload_autoscaler_profile[0].vertical_pod_autoscaler_update_mode
          }
      quiet:
        config: name = "example"
        rest: |
          output "example" {
            value = azurerm_kubernetes_cluster.example.workload_autoscaler_profile[0].keda_enabled
          }

  - id: upgrade-override-cannot-be-unset
    title: Every update fails on a cluster that once had a forced upgrade
    detail: >-
      Azure keeps the override after a forced upgrade from the CLI or portal. Each plan then removes the
      upgrade_override block, and the provider refuses to do that.
    workaround: Declare upgrade_override with the force_upgrade_enabled and effective_until that Azure reports.
    kind: fault
    class: blocks-with-state
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 4.21.0
    when: config.upgrade_override == null && !ignored.upgrade_override && state.upgrade_override != null
    edit:
      - fromState: { path: upgrade_override, arguments: [force_upgrade_enabled, effective_until], unless: [null, ''] }
    errors:
      - '`upgrade_override` cannot be unset'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28960
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27962
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/657a6a9aa9
      - https://github.com/Azure/terraform-azurerm-aks/pull/654
    examples:
      fires:
        config: name = "example"
        state:
          upgrade_override:
            - force_upgrade_enabled: false
              effective_until: 2025-01-01T00:00:00Z
        becomes: force_upgrade_enabled = false
      quiet:
        config: name = "example"
        state: { upgrade_override: [] }

  - id: upgrade-override-without-effective-until
    title: upgrade_override without effective_until fails when it is added or changed
    detail: The provider sends an empty timestamp, which Azure cannot parse.
    workaround: Always set effective_until. A date in the past will do.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 4.21.0
    when: config.upgrade_override != null && !filled(config.upgrade_override.effective_until)
    errors:
      - UnmarshalError
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28960
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/31580
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27962
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29017
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/657a6a9aa9
    examples:
      fires:
        config: upgrade_override { force_upgrade_enabled = false }
      quiet:
        config: |
          upgrade_override {
            force_upgrade_enabled = false
            effective_until = "2025-01-01T00:00:00Z"
          }

  - id: automatic-sku-import-refused
    title: An AKS Automatic cluster cannot be imported into this resource
    detail: Clusters with the Automatic SKU now have a resource type of their own.
    workaround: Import it as azurerm_kubernetes_automatic_cluster.
    kind: fault
    class: advice
    effect: plan-fails
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.81.0
    when: state.id == null && outside("whether an Automatic cluster is to be imported")
    errors:
      - use the `azurerm_kubernetes_automatic_cluster` resource
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32215
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/69e1fff243
    examples:
      fires:
        config: name = "example"
      quiet:
        config: name = "example"
        state: { id: example }

  - id: upgrade-channel-none-needs-preview
    title: A new cluster is sent the upgrade channel none, which needed a preview feature
    detail: Azure refused it in subscriptions without AutoUpgradePreview while automatic upgrades were in preview.
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.79.0
    fixed: 3.0.0
    when: config.automatic_channel_upgrade == null && state.id == null
    errors:
      - Microsoft.ContainerService/AutoUpgradePreview is not enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/13585
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13493
    examples:
      fires:
        config: name = "example"
      quiet:
        config: automatic_channel_upgrade = "patch"

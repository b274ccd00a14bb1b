# Diagnostic settings and Log Analytics.

formatVersion: 1
entries:
  - id: diagnostic-event-hub-rule-rejected
    title: An Event Hubs authorization rule is parsed as a Relay rule, and refused
    detail: Validation and refresh both use the id parser of another service.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_monitor_diagnostic_setting
    introduced: 2.86.0
    fixed: 2.87.0
    when: config.eventhub_authorization_rule_id != null
    errors:
      - 'staticMicrosoftRelay'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14277
    examples:
      fires:
        config: eventhub_authorization_rule_id = "rule"
      quiet:
        config: name = "example"

  - id: diagnostic-destination-id-casing
    title: A refresh fails when Azure returns the id of a destination in other casing
    detail: The id of the Event Hubs rule or workspace that Azure returns is parsed case-sensitively.
    workaround: Save the setting again with the id in standard casing.
    kind: fault
    class: advice
    effect: plan-fails
    resource: azurerm_monitor_diagnostic_setting
    introduced: 3.21.0
    variants:
      - fixed: 3.24.0
        when: config.log_analytics_workspace_id != null && outside("how Azure cases the workspace id")
      - introduced: 2.87.0
        fixed: 2.99.0
        when: config.eventhub_authorization_rule_id != null && outside("how Azure cases the rule id")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15582
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18467
    examples:
      fires:
        config: log_analytics_workspace_id = "workspace"
      quiet:
        config: name = "example"

  - id: diagnostic-update-loses-logs
    title: An update of a diagnostic setting leaves its logs out
    detail: Logs are sent only when they change. Any other update drops them, and fails if no metric is enabled.
    workaround: Change a log block in the same apply.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_monitor_diagnostic_setting
    introduced: 3.39.0
    fixed: 3.40.0
    when: config.log != null || config.enabled_log != null
    errors:
      - 'at least one type of Log or Metric must be enabled'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20019
    examples:
      fires:
        config: log { category = "kube-audit" }
      quiet:
        config: metric { category = "AllMetrics" }

  - id: diagnostic-destination-type-drifts
    title: log_analytics_destination_type is set again by every plan
    detail: It defaults to AzureDiagnostics, and for many target types Azure stores no value.
    workaround: Ignore changes to log_analytics_destination_type.
    kind: fault
    class: blocks-with-state
    effect: perpetual-diff
    resource: azurerm_monitor_diagnostic_setting
    introduced: 3.40.0
    fixed: 3.45.0
    when: >-
      config.log_analytics_destination_type == null && !ignored.log_analytics_destination_type && state.id != null &&
      !filled(state.log_analytics_destination_type)
    edit:
      - ignore: { path: log_analytics_destination_type, why: Azure stores no value for this target }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20252
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20140
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20203
    examples:
      fires:
        config: name = "example"
        state: { id: 'a', log_analytics_destination_type: '' }
        becomes: ignore_changes
      quiet:
        config: name = "example"
        state: { id: 'a', log_analytics_destination_type: 'AzureDiagnostics' }

  - id: diagnostic-log-only-refused
    title: A diagnostic setting with only log blocks is refused
    detail: The rule that requires at least one log or metric does not count log blocks.
    workaround: Use enabled_log blocks.
    kind: fault
    class: blocks
    effect: invalid
    resource: azurerm_monitor_diagnostic_setting
    introduced: 3.71.0
    fixed: 3.72.0
    when: config.log != null && config.enabled_log == null && config.metric == null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/23092
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23093
    examples:
      fires:
        config: log { category = "kube-audit" }
      quiet:
        config: |
          log { category = "kube-audit" }
          metric { category = "AllMetrics" }

  - id: solution-update-fails
    title: Every update of a Log Analytics solution fails
    detail: The client accepts only status 201, and Azure answers an update with 200.
    workaround: Ignore changes to tags.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_log_analytics_solution
    introduced: 3.72.0
    fixed: 3.74.0
    when: filled(config.tags) && !ignored.tags
    errors:
      - 'unexpected status 200'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23312
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23333
    examples:
      fires:
        config: tags = { team = "a" }
      quiet:
        config: name = "example"

  - id: workspace-create-lists-deleted-workspaces
    title: Creating a workspace needs permission to list deleted workspaces
    detail: The provider first lists the deleted workspaces of the whole subscription.
    workaround: Grant Microsoft.OperationalInsights/deletedWorkspaces/read on the subscription.
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_log_analytics_workspace
    introduced: 4.25.0
    when: known(state.id) && state.id == null && outside("whether the caller may list deleted workspaces")
    errors:
      - 'listing deleted Log Analytics Workspaces'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29137
    examples:
      fires:
        config: for_each = toset(["new"])
        state: { id: a }
      quiet:
        config: name = "example"
        state: { id: 'a' }

  - id: workspace-created-without-local-authentication
    title: A new workspace has local authentication off unless it is set
    detail: The documented default is true, but an omitted local_authentication_enabled is sent as false.
    workaround: Set local_authentication_enabled.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_log_analytics_workspace
    introduced: 4.35.0
    fixed: 4.48.0
    when: config.local_authentication_enabled == null && config.local_authentication_disabled == null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30733
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30759
    examples:
      fires:
        config: name = "example"
      quiet:
        config: local_authentication_enabled = true

  - id: workspace-local-authentication-switched-on
    title: Local authentication is switched on unless it is set to false
    detail: The plan now restores the default of true. 4.35.0 to 4.47.0 created workspaces with it off.
    workaround: Set local_authentication_enabled = false.
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_log_analytics_workspace
    introduced: 4.66.0
    from: '>= 4.35.0'
    when: config.local_authentication_enabled == null && config.local_authentication_disabled == null
    edit:
      - fromState: { path: local_authentication_enabled, unless: [true, null] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30733
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32004
    examples:
      fires:
        config: name = "example"
        state: { local_authentication_enabled: false }
        becomes: local_authentication_enabled = false
      quiet:
        config: name = "example"
        state: { local_authentication_enabled: true }

  - id: free-workspace-quota-rejected
    title: A workspace in the Free tier cannot be updated
    detail: >-
      2.34.0 sends daily_quota_gb, which Azure refuses for this tier. From 2.36.0 the provider refuses it itself, even
      when the value is the tier's own 0.5 from state.
    kind: fault
    class: blocks
    effect: apply-fails
    inferred: true
    resource: azurerm_log_analytics_workspace
    introduced: 2.34.0
    fixed: 3.1.0
    when: known(config.sku) && same(config.sku, "Free")
    errors:
      - DailyQuotaGb is a read only property
      - "can't change 'Daily cap' for free tier"
      - '`Free` tier SKU quota is not configurable'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/9269
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/10573
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/13883
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/9228
    examples:
      fires:
        config: sku = "Free"
      quiet:
        config: sku = "PerGB2018"

  - id: linked-workspace-sku-replaces-workspace
    title: A workspace that is linked to a dedicated cluster is replaced
    detail: Azure changes its sku to LACluster, and the provider takes the difference for a change of tier.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_log_analytics_workspace
    introduced: 3.19.0
    fixed: 3.45.0
    when: >-
      config.sku != null && !ignored.sku && ((known(state.sku) && state.id != null && (same(state.sku, "LACluster") ||
      state.sku == "")) || (!known(state.sku) && declares("azurerm_log_analytics_cluster") && contains(readers.id,
      "azurerm_log_analytics_linked_service")))
    edit:
      - ignore: { path: sku, why: Azure reports LACluster for a linked workspace }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19608
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/17069
    examples:
      fires:
        config: sku = "PerGB2018"
        state: { id: example, sku: '' }
        becomes: ignore_changes
      quiet:
        config: sku = "PerGB2018"

  - id: linked-workspace-sku-drifts
    title: The sku of a workspace that is linked to a dedicated cluster differs in every plan
    detail: Azure reports LACluster, which cannot be written until 4.25.0.
    kind: fault
    class: blocks
    effect: perpetual-diff
    resource: azurerm_log_analytics_workspace
    introduced: 3.45.0
    fixed: 4.25.0
    when: >-
      config.sku != null && !ignored.sku && ((known(state.sku) && same(state.sku, "LACluster")) || (!known(state.sku) &&
      declares("azurerm_log_analytics_cluster") && contains(readers.id, "azurerm_log_analytics_linked_service")))
    edit:
      - ignore: { path: sku, why: Azure reports LACluster for a linked workspace }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28743
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19608
    examples:
      fires:
        config: sku = "PerGB2018"
        state: { id: example, sku: LACluster }
        becomes: ignore_changes
      quiet:
        config: sku = "PerGB2018"
        state: { id: example, sku: PerGB2018 }

  - id: legacy-workspace-sku-refused-on-create
    title: A workspace in the Standard or Premium tier can no longer be planned for creation
    detail: Existing workspaces keep working.
    kind: change
    class: advice
    effect: plan-fails
    resource: azurerm_log_analytics_workspace
    introduced: 4.36.0
    when: same(config.sku, "Standard") || same(config.sku, "Premium")
    errors:
      - 'with `Standard` or `Premium` SKUs is no longer supported'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30083
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v4.36.0
    examples:
      fires:
        config: sku = "Standard"
      quiet:
        config: sku = "PerGB2018"

  - id: diagnostic-update-duplicates-logs
    title: An update of a diagnostic setting sends a log category twice
    detail: Each category that leaves enabled_log is appended as disabled, even if the request already holds it.
    kind: fault
    class: advice
    effect: apply-fails
    inferred: true
    resource: azurerm_monitor_diagnostic_setting
    introduced: 3.40.0
    fixed: 3.46.0
    when: config.log != null && outside("which categories an update changes")
    errors:
      - Detected duplicated Log settings
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20163
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.46.0
    examples:
      fires:
        config: log { category = "a" }
      quiet:
        config: enabled_log { category = "a" }

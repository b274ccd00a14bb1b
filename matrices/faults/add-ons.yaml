# Add-ons, the image cleaner and Flux.

formatVersion: 1
entries:
  - id: addon-keys-read-case-sensitively
    title: Add-on attributes read back empty when Azure changes their casing
    detail: >-
      Add-on names and keys are matched exactly. When Azure returned them in lower case, as it did for a time in
      September 2020, http_application_routing_zone_name and the log_analytics_workspace_id of oms_agent came back
      empty. The fault is older than 1.35.0, where the matrix starts.
    workaround: Enable the add-on again, so that Azure stores the usual casing.
    kind: fault
    class: advice
    effect: wrong-output
    resource: [azurerm_kubernetes_cluster, data.azurerm_kubernetes_cluster]
    introduced: 1.35.0
    fixed: 2.28.0
    variants:
      - resource: azurerm_kubernetes_cluster
        when: >-
          (filled(config.addon_profile.http_application_routing.enabled) ||
          filled(config.addon_profile.oms_agent.enabled) || filled(config.addon_profile.aci_connector_linux.enabled) ||
          filled(config.addon_profile.azure_policy.enabled) || filled(config.addon_profile.kube_dashboard.enabled)) &&
          outside("how Azure cases add-on keys")
      - resource: data.azurerm_kubernetes_cluster
        when: read.addon_profile && outside("how Azure cases add-on keys")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8344
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8374
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/f8c821ef1c
    examples:
      fires:
        from: 2.19.0
        to: 2.20.0
        config: |
          addon_profile {
            http_application_routing { enabled = true }
          }
      quiet:
        from: 2.19.0
        to: 2.20.0
        config: |
          addon_profile {
            http_application_routing { enabled = false }
          }

  - id: azure-policy-addon-left-out-of-addon-updates
    title: A change to another add-on leaves the policy add-on out of the request
    detail: An Azure Policy assignment that denies clusters without the policy add-on then blocks the update.
    workaround: Exempt the cluster from that assignment while you change add-ons.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 2.97.0
    fixed: 4.55.0
    when: filled(config.azure_policy_enabled) && outside("whether a policy assignment demands the add-on")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/17843
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/29897
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15108
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30917
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/83ffc46c38
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/5e917f7cc6
    examples:
      fires:
        config: azure_policy_enabled = true
      quiet:
        config: azure_policy_enabled = false

  - id: oms-workspace-id-casing-drift
    title: A workspace ID that Azure holds in other casing is set again by every plan
    detail: >-
      The provider cannot parse the ID that it reads, and stores an empty one. The change in 3.44.0 cured only the
      writing of it.
    workaround: Ignore changes to oms_agent[0].log_analytics_workspace_id.
    kind: fault
    class: advice
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster
    introduced: 3.21.0
    fixed: 4.17.0
    when: >-
      config.oms_agent != null && !ignored.oms_agent.log_analytics_workspace_id && outside("how Azure cases the
      workspace ID")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20478
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/28575
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18098
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20484
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/28583
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/df55361ed7
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/65fa4225db
    examples:
      fires:
        config: oms_agent { log_analytics_workspace_id = "workspace" }
      quiet:
        config: name = "example"

  - id: oms-workspace-id-casing-rejected
    title: A workspace ID in non-standard casing is refused
    detail: oms_agent.log_analytics_workspace_id is now parsed with exact casing.
    workaround: >-
      Spell the fixed segments resourceGroups and Microsoft.OperationalInsights, and do not pass the ID through lower().
    kind: change
    class: blocks
    effect: invalid
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 3.21.0
    when: >-
      known(config.oms_agent.log_analytics_workspace_id) && filled(config.oms_agent.log_analytics_workspace_id) &&
      matches(lower(config.oms_agent.log_analytics_workspace_id),
      "^/subscriptions/[^/]+/resourcegroups/[^/]+/providers/microsoft.operationalinsights/workspaces/") &&
      !matches(config.oms_agent.log_analytics_workspace_id,
      "^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft.OperationalInsights/workspaces/")
    edit:
      - set:
          path: oms_agent.log_analytics_workspace_id
          to: >-
            replace(replace(config.oms_agent.log_analytics_workspace_id, "/(?i)resourceGroups[/]/",
            "resourceGroups/"), "/(?i)Microsoft[.]OperationalInsights[/]/", "Microsoft.OperationalInsights/")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18098
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/df55361ed7
    examples:
      fires:
        config: oms_agent { log_analytics_workspace_id =
          "/subscriptions/0/resourcegroups/a/providers/microsoft.operationalinsights/workspaces/b" }
        becomes: /resourceGroups/a/providers/Microsoft.OperationalInsights/workspaces/b
      quiet:
        config: oms_agent { log_analytics_workspace_id =
          "/subscriptions/0/resourceGroups/a/providers/Microsoft.OperationalInsights/workspaces/b" }

  - id: web-app-routing-empty-zone-list-rejected
    title: An empty web_app_routing.dns_zone_ids is refused
    detail: The list must hold at least one zone here.
    workaround: Leave dns_zone_ids out.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 3.107.0
    fixed: 3.115.0
    when: config.web_app_routing.dns_zone_ids != null && !filled(config.web_app_routing.dns_zone_ids)
    edit:
      - remove: { path: web_app_routing.dns_zone_ids }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26117
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26747
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/147b7b71a7
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/6f9b2e4ff1
    examples:
      fires:
        config: web_app_routing { dns_zone_ids = [] }
      quiet:
        config: web_app_routing { dns_zone_ids = ["zone"] }

  - id: image-cleaner-without-interval-rejected
    title: The image cleaner needs an interval, or Azure refuses the request
    detail: image_cleaner_interval_hours lost its default of 48, so the provider sends 0.
    workaround: Set image_cleaner_interval_hours = 48.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    variants:
      - when: >-
          filled(config.image_cleaner_enabled) && config.image_cleaner_interval_hours == null &&
          !(known(state.image_cleaner_interval_hours) && state.image_cleaner_interval_hours == 0)
        edit:
          - default: { path: image_cleaner_interval_hours, value: 48 }
      - when: >-
          filled(config.image_cleaner_enabled) && config.image_cleaner_interval_hours == null &&
          known(state.image_cleaner_interval_hours) && state.image_cleaner_interval_hours == 0
        edit:
          - set: { path: image_cleaner_interval_hours, to: 'coalesce(config.image_cleaner_interval_hours, 48)' }
        editIf: true
    errors:
      - ImageCleaner intervalHours 0 is out of range [24 - 2160]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30810
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25296
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/cccc75b42c
    examples:
      fires:
        config: image_cleaner_enabled = true
        becomes: image_cleaner_interval_hours = 48
      quiet:
        config: |
          image_cleaner_enabled = true
          image_cleaner_interval_hours = 72

  - id: 4.0.0/cluster/image_cleaner_interval_hours
    title: image_cleaner_interval_hours loses its default of 48
    detail: >-
      3.x stored 48 even with the cleaner off. Without the argument, the next apply updates the cluster with an interval
      of 0.
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    from: '>= 3.35.0'
    when: >-
      !(known(config.image_cleaner_enabled) && filled(config.image_cleaner_enabled)) &&
      (!known(state.image_cleaner_interval_hours) || filled(state.image_cleaner_interval_hours))
    edit:
      - default: { path: image_cleaner_interval_hours, value: 48 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25296
    examples:
      fires:
        config: name = "example"
        becomes: image_cleaner_interval_hours = 48
      quiet:
        from: 3.34.0
        config: name = "example"

  - id: nginx-controller-reset
    title: The default NGINX controller is switched to AnnotationControlled
    detail: >-
      The provider starts to manage default_nginx_controller, and its default overrides Internal, External or None set
      outside Terraform.
    workaround: Set web_app_routing.default_nginx_controller to the value that the cluster has.
    kind: fault
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.36.0
    edit:
      - fromState: { path: web_app_routing.default_nginx_controller, unless: [null, '', AnnotationControlled] }
    variants:
      - from: < 4.36.0
        when: >-
          config.web_app_routing != null && config.web_app_routing.default_nginx_controller == null &&
          !ignored.web_app_routing.default_nginx_controller && matches(state.web_app_routing.default_nginx_controller,
          "^(Internal|External|None)$")
      - from: '>= 4.36.0'
        when: >-
          known(state.web_app_routing.default_nginx_controller) && config.web_app_routing != null &&
          config.web_app_routing.default_nginx_controller == null && !ignored.web_app_routing.default_nginx_controller
          && matches(state.web_app_routing.default_nginx_controller, "^(Internal|External|None)$")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29879
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/f1591e3f8f
    examples:
      fires:
        config: web_app_routing { dns_zone_ids = [] }
        state: { web_app_routing: [{ default_nginx_controller: Internal }] }
        becomes: default_nginx_controller = "Internal"
      quiet:
        config: web_app_routing { dns_zone_ids = [] }
        state: { web_app_routing: [{ default_nginx_controller: AnnotationControlled }] }

  - id: ai-toolchain-operator-switched-off
    title: The AI toolchain operator is switched off
    detail: >-
      The provider starts to manage the operator, and its default of false overrides a setting made outside Terraform.
    workaround: Set ai_toolchain_operator_enabled = true.
    kind: fault
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.48.0
    edit:
      - fromState: { path: ai_toolchain_operator_enabled }
    variants:
      - from: < 4.48.0
        when: >-
          config.ai_toolchain_operator_enabled == null && !ignored.ai_toolchain_operator_enabled &&
          filled(state.ai_toolchain_operator_enabled)
      - from: '>= 4.48.0'
        when: >-
          known(state.ai_toolchain_operator_enabled) && config.ai_toolchain_operator_enabled == null &&
          !ignored.ai_toolchain_operator_enabled && filled(state.ai_toolchain_operator_enabled)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30713
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/74e3b75576
    examples:
      fires:
        config: name = "example"
        state: { ai_toolchain_operator_enabled: true }
        becomes: ai_toolchain_operator_enabled = true
      quiet:
        config: name = "example"
        state: { ai_toolchain_operator_enabled: false }

  - id: flux-update-overwrites-credentials
    title: Updating a Flux configuration erases its source's credentials
    detail: >-
      An update that leaves the source block alone, such as one to kustomizations, is sent without the secrets.
    workaround: Use local_auth_reference, or change the source block in the same apply.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_flux_configuration
    introduced: 3.61.0
    fixed: 3.87.0
    when: >-
      filled(config.git_repository.https_key_base64) || filled(config.git_repository.ssh_private_key_base64) ||
      filled(config.bucket.secret_key_base64)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21579
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24066
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/8cadc9dd51
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/344674fd7d
    examples:
      fires:
        config: git_repository { https_key_base64 = "a2V5" }
      quiet:
        config: git_repository { local_auth_reference = "flux-auth" }

  - id: flux-kustomization-edit-rejected
    title: Removing post_build from a kustomization fails
    detail: >-
      The update includes a blank kustomization with no name, which Azure refuses. Other edits to a kustomization may do
      the same.
    workaround: Replace the Flux configuration.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_kubernetes_flux_configuration
    introduced: 4.15.0
    fixed: 4.17.0
    each: kustomizations
    when: config.kustomizations.post_build != null || state.kustomizations.post_build != null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25695
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/28590
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/38cba6fc72
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a1ebd3f9ef
    examples:
      fires:
        config: |
          kustomizations {
            name = "apps"
            post_build {}
          }
      quiet:
        config: kustomizations { name = "apps" }
        state: { kustomizations: [{ name: apps, post_build: [] }] }

# Ids that a release can no longer parse, or rewrites.

formatVersion: 1
entries:
  - id: dns-id-casing-breaks-refresh
    title: A refresh of a DNS zone or record fails on the casing of its id
    detail: Earlier releases stored the segment dnszones, and this one accepts only dnsZones.
    kind: fault
    class: blocks
    effect: plan-fails
    resource:
      - azurerm_dns_zone
      - azurerm_dns_a_record
      - azurerm_dns_aaaa_record
      - azurerm_dns_caa_record
      - azurerm_dns_cname_record
      - azurerm_dns_mx_record
      - azurerm_dns_ns_record
      - azurerm_dns_ptr_record
      - azurerm_dns_srv_record
      - azurerm_dns_txt_record
    introduced: 3.19.0
    fixed: 3.19.1
    from: < 3.19.0
    when: '!known(state.id) || matches(state.id, "/dnszones/")'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18048
    examples:
      fires:
        config: name = "example"
      quiet:
        config: name = "example"
        state: { id: '/subscriptions/0/resourceGroups/a/providers/Microsoft.Network/dnsZones/b' }

  - id: dns-zone-id-replaces-scoped-resource
    title: A role assignment or lock on a DNS zone is replaced when the zone's id changes case
    detail: >-
      The id of a zone changes from dnszones to dnsZones: in 3.19.0 for the data source, and in 3.27.0 for a zone that
      was created before 3.19.0. scope is compared case-sensitively and forces a replacement, so the access or the
      lock lapses during the apply.
    workaround: Wrap the id as replace(ID, "dnsZones", "dnszones").
    kind: change
    class: blocks-with-state
    effect: replace
    resource:
      - azurerm_role_assignment
      - azurerm_management_lock
    introduced: 3.27.0
    variants:
      - from: < 3.19.0
        when: >-
          refersTo(config.scope, "azurerm_dns_zone.id") && !ignored.scope && (!known(state.scope) ||
          matches(state.scope, "/dnszones/"))
      - from: '>= 3.19.0'
        when: refersTo(config.scope, "azurerm_dns_zone.id") && !ignored.scope && matches(state.scope, "/dnszones/")
      - introduced: 3.19.0
        when: >-
          refersTo(config.scope, "data.azurerm_dns_zone.id") && !ignored.scope && (!known(state.scope) ||
          matches(state.scope, "/dnszones/"))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20142
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.27.0
    examples:
      fires:
        from: 3.18.0
        config: scope = azurerm_dns_zone.main.id
        rest: resource "azurerm_dns_zone" "main" {}
      quiet:
        from: 3.18.0
        config: scope = "/subscriptions/0"
        rest: resource "azurerm_dns_zone" "main" {}

  - id: share-id-replaces-role-assignment
    title: A role assignment on a file share is replaced when the share's id changes
    detail: >-
      3.56.0 changes the segment fileshares of resource_manager_id to shares, and 3.63.0 changes it back. A new scope
      forces a replacement.
    workaround: Skip 3.56.0 to 3.62.1, or accept the replacement.
    kind: change
    class: blocks
    effect: replace
    inferred: true
    resource: azurerm_role_assignment
    introduced: 3.56.0
    variants:
      - fixed: 3.63.0
        when: >-
          refersTo(config.scope, "azurerm_storage_share.resource_manager_id") && !ignored.scope &&
          (!known(state.scope) || matches(state.scope, "/fileshares/"))
      - introduced: 3.63.0
        from: '>= 3.56.0'
        when: >-
          refersTo(config.scope, "azurerm_storage_share.resource_manager_id") && !ignored.scope &&
          (!known(state.scope) || matches(state.scope, "/shares/"))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21645
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22271
    examples:
      fires:
        config: scope = azurerm_storage_share.main.resource_manager_id
        rest: resource "azurerm_storage_share" "main" {}
      quiet:
        from: 3.55.0
        to: 3.63.0
        config: scope = azurerm_storage_share.main.resource_manager_id
        rest: resource "azurerm_storage_share" "main" {}

  - id: workspace-id-casing-breaks-refresh
    title: A refresh of a Log Analytics workspace fails if state holds its id in other casing
    detail: The id is now parsed case-sensitively. 3.43.0 migrates the stored id.
    workaround: Remove the resource from state, and import it with the id in standard casing.
    kind: fault
    class: blocks-with-state
    effect: plan-fails
    resource: azurerm_log_analytics_workspace
    introduced: 3.19.0
    fixed: 3.43.0
    when: >-
      matches(state.id, "/resourcegroups/") || (matches(state.id, "^/subscriptions/") && !matches(state.id,
      "/Microsoft.OperationalInsights/workspaces/"))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/18073
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.43.0
    examples:
      fires:
        config: name = "example"
        state: { id: '/subscriptions/0/resourcegroups/a/providers/microsoft.operationalinsights/workspaces/b' }
      quiet:
        config: name = "example"
        state: { id: '/subscriptions/0/resourceGroups/a/providers/Microsoft.OperationalInsights/workspaces/b' }

  - id: solution-id-casing-breaks-refresh
    title: A refresh of a Log Analytics solution fails if state holds its id in other casing
    detail: The id is now parsed case-sensitively. 3.22.0 migrates the stored id.
    workaround: Remove the resource from state, and import it with the id in standard casing.
    kind: fault
    class: blocks-with-state
    effect: plan-fails
    resource: azurerm_log_analytics_solution
    introduced: 3.21.0
    fixed: 3.22.0
    when: >-
      matches(state.id, "/resourcegroups/") || (matches(state.id, "^/subscriptions/") && !matches(state.id,
      "/Microsoft.OperationsManagement/solutions/"))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18291
    examples:
      fires:
        config: name = "example"
        state: { id: '/subscriptions/0/resourcegroups/a/providers/microsoft.operationsmanagement/solutions/b' }
      quiet:
        config: name = "example"
        state: { id: '/subscriptions/0/resourceGroups/a/providers/Microsoft.OperationsManagement/solutions/b' }

  - id: application-insights-id-casing-breaks-refresh
    title: A refresh of Application Insights fails if state holds its id in other casing
    detail: The id is now parsed case-sensitively. 3.100.0 migrates the stored id.
    workaround: Remove the resource from state, and import it with the id in standard casing.
    kind: fault
    class: blocks-with-state
    effect: plan-fails
    resource: azurerm_application_insights
    introduced: 3.98.0
    fixed: 3.100.0
    when: >-
      matches(state.id, "/resourcegroups/") || (matches(state.id, "^/subscriptions/") && !matches(state.id,
      "/Microsoft.Insights/components/"))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25628
    examples:
      fires:
        config: name = "example"
        state: { id: '/subscriptions/0/resourcegroups/a/providers/microsoft.insights/components/b' }
      quiet:
        config: name = "example"
        state: { id: '/subscriptions/0/resourceGroups/a/providers/Microsoft.Insights/components/b' }

  - id: imported-id-casing-breaks-refresh
    title: A refresh fails if state holds the id in lower case
    detail: >-
      The id is now parsed case-sensitively, and no state migration corrects one that was imported or stored with
      resourcegroups or microsoft in lower case.
    workaround: Remove the resource from state, and import it with the id in standard casing.
    kind: change
    class: blocks-with-state
    effect: plan-fails
    inferred: true
    introduced: 3.63.0
    when: known(state.id) && (matches(state.id, "/resourcegroups/") || matches(state.id, "/providers/microsoft[.]"))
    variants:
      - resource:
          - azurerm_subnet
          - azurerm_virtual_network
          - azurerm_network_security_rule
        introduced: 3.63.0
      - resource: azurerm_kubernetes_cluster
        introduced: 3.29.0
        from: '>= 2.99.0'
      - resource: azurerm_kubernetes_cluster_node_pool
        introduced: 3.29.0
        from: '>= 2.88.0'
      - resource:
          - azurerm_private_dns_zone
          - azurerm_private_dns_a_record
          - azurerm_private_dns_zone_virtual_network_link
        introduced: 3.8.0
      - resource: azurerm_disk_encryption_set
        introduced: 3.29.0
      - resource:
          - azurerm_container_registry
          - azurerm_container_registry_token
          - azurerm_container_registry_scope_map
        introduced: 3.52.0
      - resource: azurerm_key_vault
        introduced: 3.54.0
      - resource:
          - azurerm_route_table
          - azurerm_route
        introduced: 3.62.0
      - resource: azurerm_private_endpoint
        introduced: 3.65.0
      - resource: azurerm_storage_account
        introduced: 3.70.0
      - resource:
          - azurerm_public_ip
          - azurerm_public_ip_prefix
          - azurerm_nat_gateway
          - azurerm_network_security_group
          - azurerm_application_gateway
        introduced: 3.104.0
      - resource: azurerm_virtual_network_peering
        introduced: 3.106.0
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.63.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.29.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.8.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.52.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.54.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.62.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.65.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.70.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.104.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.106.0
    examples:
      fires:
        config: name = "example"
        state: { id: '/subscriptions/0/resourcegroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/c' }
      quiet:
        config: name = "example"
        state: { id: '/subscriptions/0/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/b/subnets/c' }

  - id: private-dns-zone-data-source-id-incomplete
    title: The id of a private DNS zone that is looked up by name alone has no resource group
    detail: The id is built before the resource group is found.
    workaround: Set resource_group_name.
    kind: fault
    class: blocks
    effect: wrong-output
    resource: data.azurerm_private_dns_zone
    introduced: 3.8.0
    fixed: 3.17.0
    when: config.resource_group_name == null && read.id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/17729
    examples:
      fires:
        from: 3.7.0
        to: 3.8.0
        config: name = "example"
        rest: output "id" { value = data.azurerm_private_dns_zone.example.id }
      quiet:
        config: resource_group_name = "a"

  - id: rewritten-id-replaces-scoped-resource
    title: A role assignment or lock is replaced when the id in its scope changes case
    detail: >-
      Azure returns the ids of clusters, identities and workspaces with resourcegroups in lower case, and the provider
      now rewrites them. scope is compared case-sensitively and forces a replacement, so the access or the lock lapses
      during the apply.
    workaround: Keep the stored spelling with replace(), or accept the replacement.
    kind: change
    class: blocks
    effect: replace
    inferred: true
    resource: [azurerm_role_assignment, azurerm_management_lock]
    introduced: 2.88.0
    variants:
      - when: >-
          refersTo(stateless.scope, "azurerm_kubernetes_cluster.id") && !ignored.scope && matches(state.scope,
          "/resourcegroups/")
      - introduced: 2.92.0
        when: >-
          refersTo(stateless.scope, "data.azurerm_kubernetes_cluster.id") && !ignored.scope && matches(state.scope,
          "/resourcegroups/")
      - introduced: 2.44.0
        when: >-
          refersTo(stateless.scope, "azurerm_user_assigned_identity.id") && !ignored.scope && known(state.scope) &&
          matches(state.scope, "/resourcegroups/")
      - introduced: 2.44.0
        from: < 2.40.0
        when: refersTo(stateless.scope, "azurerm_user_assigned_identity.id") && !ignored.scope && !known(state.scope)
      - introduced: 2.40.0
        when: >-
          refersTo(stateless.scope, "data.azurerm_user_assigned_identity.id") && !ignored.scope &&
          matches(state.scope, "/resourcegroups/")
      - introduced: 2.36.0
        when: >-
          refersTo(stateless.scope, "azurerm_log_analytics_workspace.id") && !ignored.scope && matches(state.scope,
          "/resourcegroups/")
      - introduced: 2.43.0
        when: >-
          refersTo(stateless.scope, "data.azurerm_log_analytics_workspace.id") && !ignored.scope &&
          matches(state.scope, "/resourcegroups/")
    manual: If the plan replaces {address}, wrap its scope in replace() to keep the stored spelling, or accept that.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14241
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/10196
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/10162
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/9853
    examples:
      fires:
        config: scope = azurerm_kubernetes_cluster.main.id
        rest: resource "azurerm_kubernetes_cluster" "main" {}
      quiet:
        config: scope = azurerm_kubernetes_cluster.main.id
        rest: resource "azurerm_kubernetes_cluster" "main" {}
        state: { scope: '/subscriptions/0/resourceGroups/a/providers/Microsoft.ContainerService/managedClusters/b' }

  - id: cluster-id-replaces-diagnostic-setting
    title: A cluster's diagnostic setting is replaced when the cluster's id changes case
    detail: >-
      The id changes from resourcegroups to resourceGroups: in 2.88.0 for the resource, and in 2.92.0 for the data
      source. target_resource_id is compared case-sensitively, and no logs are exported during the replacement.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_monitor_diagnostic_setting
    introduced: 2.88.0
    variants:
      - when: >-
          refersTo(stateless.target_resource_id, "azurerm_kubernetes_cluster.id") && !ignored.target_resource_id &&
          (!known(state.target_resource_id) || matches(state.target_resource_id, "/resourcegroups/"))
      - introduced: 2.92.0
        when: >-
          refersTo(stateless.target_resource_id, "data.azurerm_kubernetes_cluster.id") && !ignored.target_resource_id
          && (!known(state.target_resource_id) || matches(state.target_resource_id, "/resourcegroups/"))
    edit:
      - ignore: { path: target_resource_id, why: azurerm would replace this because the cluster id changes case }
    followUp: Take target_resource_id out of ignore_changes when a short gap in the logs is acceptable.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/18698
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14241
    examples:
      fires:
        config: target_resource_id = azurerm_kubernetes_cluster.main.id
        rest: resource "azurerm_kubernetes_cluster" "main" {}
        becomes: ignore_changes
      quiet:
        config: target_resource_id = azurerm_key_vault.main.id
        rest: resource "azurerm_key_vault" "main" {}

  - id: cluster-id-casing-replaces-node-pool
    title: A node pool whose kubernetes_cluster_id has resourcegroups in lower case is replaced
    detail: >-
      A refresh now stores the id with resourceGroups. Azure returns it in lower case, and so does the data source until
      2.92.0.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.88.0
    variants:
      - when: >-
          known(stateless.kubernetes_cluster_id) && matches(config.kubernetes_cluster_id, "/resourcegroups/") &&
          !ignored.kubernetes_cluster_id
      - when: >-
          unknownFrom(stateless.kubernetes_cluster_id, "terraform_remote_state") && known(config.kubernetes_cluster_id)
          && matches(config.kubernetes_cluster_id, "/resourcegroups/") && !ignored.kubernetes_cluster_id
      - fixed: 2.92.0
        when: >-
          refersTo(stateless.kubernetes_cluster_id, "data.azurerm_kubernetes_cluster.id") &&
          !ignored.kubernetes_cluster_id
    edit:
      - set:
          path: kubernetes_cluster_id
          to: replace(config.kubernetes_cluster_id, "resourcegroups", "resourceGroups")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/15111
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/14746
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14241
    examples:
      fires:
        config: kubernetes_cluster_id =
          "/subscriptions/0/resourcegroups/a/providers/Microsoft.ContainerService/managedClusters/b"
        becomes: '"/subscriptions/0/resourceGroups/a/providers/Microsoft.ContainerService/managedClusters/b"'
      quiet:
        config: kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
        rest: resource "azurerm_kubernetes_cluster" "main" {}

  - id: cluster-id-casing-from-azure-replaces-node-pool
    title: A node pool is replaced when its cluster's stored id differs in case from the one that Azure returns
    detail: The pool stores the id as Azure returns it, while an imported cluster keeps its import id.
    workaround: Use 2.88.0 or later, which normalizes both.
    kind: fault
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 1.37.0
    fixed: 2.88.0
    when: >-
      known(state.kubernetes_cluster_id) && known(config.kubernetes_cluster_id) && !ignored.kubernetes_cluster_id &&
      filled(state.kubernetes_cluster_id) && config.kubernetes_cluster_id != state.kubernetes_cluster_id &&
      same(config.kubernetes_cluster_id, state.kubernetes_cluster_id)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/11075
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/13919
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14241
    examples:
      fires:
        from: 2.46.0
        to: 2.47.0
        config: kubernetes_cluster_id = "/subscriptions/0/resourceGroups/a"
        state: { kubernetes_cluster_id: /subscriptions/0/resourcegroups/a }
      quiet:
        config: kubernetes_cluster_id = "/subscriptions/0/resourcegroups/a"
        state: { kubernetes_cluster_id: /subscriptions/0/resourcegroups/a }

  - id: workspace-id-casing-replaces-diagnostic-setting
    title: A diagnostic setting is replaced because its workspace id differs in case
    detail: >-
      From 2.36.0 a workspace has an id in standard casing, but the setting stores the id that Azure returns until
      2.42.0. The data source returns a lower-case id until 2.43.0.
    workaround: Use 2.43.0 or later.
    kind: fault
    class: blocks
    effect: replace
    inferred: true
    resource: azurerm_monitor_diagnostic_setting
    introduced: 2.42.0
    fixed: 2.43.0
    variants:
      - when: >-
          refersTo(stateless.log_analytics_workspace_id, "data.azurerm_log_analytics_workspace.id") &&
          !ignored.log_analytics_workspace_id
      - introduced: 2.36.0
        fixed: 2.42.0
        from: < 2.36.0
        when: >-
          refersTo(stateless.log_analytics_workspace_id, "azurerm_log_analytics_workspace.id") &&
          !ignored.log_analytics_workspace_id && matches(state.log_analytics_workspace_id, "/resourcegroups/")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/10165
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/10162
    examples:
      fires:
        from: 2.41.0
        to: 2.42.0
        config: log_analytics_workspace_id = data.azurerm_log_analytics_workspace.main.id
        rest: data "azurerm_log_analytics_workspace" "main" {}
      quiet:
        from: 2.41.0
        to: 2.42.0
        config: log_analytics_workspace_id = azurerm_log_analytics_workspace.main.id
        rest: resource "azurerm_log_analytics_workspace" "main" {}

  - id: diagnostic-workspace-id-casing-drifts
    title: A diagnostic setting's workspace id in non-standard casing differs in every plan
    detail: >-
      A refresh stores the id in standard casing. The difference replaces the setting until 2.47.0, and the id is
      refused from 3.21.0.
    kind: fault
    class: blocks
    effect: perpetual-diff
    resource: azurerm_monitor_diagnostic_setting
    introduced: 2.42.0
    when: >-
      known(stateless.log_analytics_workspace_id) && matches(config.log_analytics_workspace_id,
      "/resourcegroups/|/microsoft[.]operationalinsights/")
    edit:
      - set:
          path: log_analytics_workspace_id
          to: >-
            replace(replace(config.log_analytics_workspace_id, "resourcegroups", "resourceGroups"),
            "microsoft.operationalinsights", "Microsoft.OperationalInsights")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/11099
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v2.42.0
    examples:
      fires:
        config: log_analytics_workspace_id =
          "/subscriptions/0/resourcegroups/a/providers/microsoft.operationalinsights/workspaces/b"
        becomes: '"/subscriptions/0/resourceGroups/a/providers/Microsoft.OperationalInsights/workspaces/b"'
      quiet:
        config: log_analytics_workspace_id =
          "/subscriptions/0/resourceGroups/a/providers/Microsoft.OperationalInsights/workspaces/b"

  - id: redis-id-casing-replaces-private-endpoint
    title: A private endpoint for Redis is replaced because the cache's id differs in case
    detail: >-
      3.43.0 changes the id of a cache from Microsoft.Cache/Redis to Microsoft.Cache/redis. From 3.44.0 the endpoint
      stores that spelling too, so an id that keeps the old one replaces it in every plan.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_private_endpoint
    introduced: 3.44.0
    when: >-
      known(config.private_service_connection.private_connection_resource_id) &&
      matches(config.private_service_connection.private_connection_resource_id, "/Microsoft.Cache/Redis/") &&
      !unknownFrom(stateless.private_service_connection.private_connection_resource_id,
      "azurerm_redis_cache[.].*[.]id$") && !ignored.private_service_connection.private_connection_resource_id
    edit:
      - set:
          path: private_service_connection.private_connection_resource_id
          to: replace(config.private_service_connection.private_connection_resource_id, "Cache/Redis/", "Cache/redis/")
    variants:
      - introduced: 3.44.0
      - introduced: 3.43.0
        fixed: 3.44.0
        when: >-
          unknownFrom(stateless.private_service_connection.private_connection_resource_id,
          "azurerm_redis_cache[.].*[.]id$") && !ignored.private_service_connection.private_connection_resource_id
        edit:
          - ignore:
              path: private_service_connection.private_connection_resource_id
              why: azurerm 3.43.0 would replace this because the cache id changes case
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20413
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20805
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20418
    examples:
      fires:
        from: 3.43.0
        to: 3.44.0
        config: private_service_connection { private_connection_resource_id =
          "/subscriptions/0/resourceGroups/a/providers/Microsoft.Cache/Redis/b" }
        becomes: Microsoft.Cache/redis/b
      quiet:
        from: 3.43.0
        to: 3.44.0
        config: private_service_connection { private_connection_resource_id = azurerm_redis_cache.main.id }
        rest: resource "azurerm_redis_cache" "main" {}

  - id: stored-identity-id-casing-breaks-refresh
    title: A refresh of a user-assigned identity fails if state holds its id in lower case
    detail: >-
      The id is now parsed case-sensitively. The state migration of 2.44.0 does not correct an identity that was
      imported later.
    workaround: Remove the resource from state, and import it with resourceGroups in its id.
    kind: fault
    class: blocks-with-state
    effect: plan-fails
    resource: azurerm_user_assigned_identity
    introduced: 2.88.0
    from: '>= 2.44.0'
    when: known(state.id) && matches(state.id, "/resourcegroups/")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/16518
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/14853
    examples:
      fires:
        config: name = "example"
        state: { id: '/subscriptions/0/resourcegroups/a/providers/Microsoft.ManagedIdentity/userAssignedIdentities/b' }
      quiet:
        config: name = "example"
        state: { id: '/subscriptions/0/resourceGroups/a/providers/Microsoft.ManagedIdentity/userAssignedIdentities/b' }

  - id: gateway-identity-id-casing-breaks-refresh
    title: A refresh of an application gateway fails on the casing of its identity's id
    detail: The id is parsed case-sensitively, and Azure returns it with resourcegroups in lower case.
    kind: fault
    class: blocks
    effect: plan-fails
    inferred: true
    resource: azurerm_application_gateway
    introduced: 2.88.0
    fixed: 2.88.1
    when: config.identity.identity_ids != null && (!known(state.id) || state.id != null)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/14456
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14469
    examples:
      fires:
        config: identity { identity_ids = [] }
      quiet:
        config: name = "example"

  - id: flow-log-state-migration-crash
    title: The state migration of a flow log crashes the provider
    detail: It reads name, which the state of an earlier release may not hold.
    kind: fault
    class: blocks
    effect: crash
    inferred: true
    resource: azurerm_network_watcher_flow_log
    introduced: 2.96.0
    fixed: 2.98.0
    from: < 2.96.0
    when: state.id != null && !filled(state.name)
    errors:
      - NetworkWatcherFlowLogV0ToV1
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/15537
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v2.98.0
    examples:
      fires:
        config: enabled = true
      quiet:
        config: enabled = true
        state: { id: example, name: example }

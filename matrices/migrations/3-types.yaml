# Types that azurerm 3.0 removes, and whose successors manage the same Azure object.

formatVersion: 1
entries:
  - id: 3.0.0/policy_assignment
    title: azurerm_policy_assignment is superseded by one type for each kind of scope
    detail: scope becomes the id argument of the successor, and enforcement_mode becomes enforce.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_policy_assignment
    introduced: 3.0.0
    editIf: config.identity == null || config.identity.type == "SystemAssigned"
    manual: The successor depends on the kind of scope, which must be known and the same for every instance. It
      takes only a SystemAssigned identity.
    variants:
      - when: source.scope == "azurerm_resource_group.id" || matches(config.scope, "^/subscriptions/[^/]+/resource[Gg]roups/[^/]+$")
        successor:
          to: azurerm_resource_group_policy_assignment
          since: 2.98.0
          id: '"${config.scope}/providers/Microsoft.Authorization/policyAssignments/${config.name}"'
        edit:
          - move: { from: scope, to: resource_group_id }
          - move: { from: enforcement_mode, to: enforce }
      - when: source.scope == "azurerm_subscription.id" || matches(config.scope, "^/subscriptions/[^/]+$")
        successor:
          to: azurerm_subscription_policy_assignment
          since: 2.98.0
          id: '"${config.scope}/providers/Microsoft.Authorization/policyAssignments/${config.name}"'
        edit:
          - move: { from: scope, to: subscription_id }
          - move: { from: enforcement_mode, to: enforce }
      - when: source.scope == "azurerm_management_group.id" || matches(config.scope, "^/providers/Microsoft.Management/managementGroups/[^/]+$")
        successor:
          to: azurerm_management_group_policy_assignment
          since: 2.98.0
          id: '"${config.scope}/providers/Microsoft.Authorization/policyAssignments/${config.name}"'
        edit:
          - move: { from: scope, to: management_group_id }
          - move: { from: enforcement_mode, to: enforce }
      - when: matches(source.scope, "^azurerm_(?!(resource_group|subscription|management_group)[.]).*[.]id$") || matches(config.scope, "^/subscriptions/.*/providers/")
        successor:
          to: azurerm_resource_policy_assignment
          since: 2.98.0
          id: '"${config.scope}/providers/Microsoft.Authorization/policyAssignments/${config.name}"'
        edit:
          - move: { from: scope, to: resource_id }
          - move: { from: enforcement_mode, to: enforce }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/policy_assignment.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          scope = "/subscriptions/0/resourceGroups/shop"
          enforcement_mode = false
        becomes: resource_group_id = "/subscriptions/0/resourceGroups/shop" enforce = false
      quiet: { to: 2.99.0 }

  - id: 3.0.0/policy_remediation
    title: azurerm_policy_remediation is superseded by one type for each kind of scope
    detail: scope becomes the id argument of the successor, and policy_definition_reference_id becomes
      policy_definition_id in 3.x.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_policy_remediation
    introduced: 3.0.0
    manual: No release has both types, and the successor depends on the kind of scope.
    variants:
      - when: source.scope == "azurerm_resource_group.id" || matches(config.scope, "^/subscriptions/[^/]+/resource[Gg]roups/[^/]+$")
        successor:
          to: azurerm_resource_group_policy_remediation
          since: 3.0.0
          id: '"${config.scope}/providers/Microsoft.PolicyInsights/remediations/${config.name}"'
      - when: source.scope == "azurerm_subscription.id" || matches(config.scope, "^/subscriptions/[^/]+$")
        successor:
          to: azurerm_subscription_policy_remediation
          since: 3.0.0
          id: '"${config.scope}/providers/Microsoft.PolicyInsights/remediations/${config.name}"'
      - when: source.scope == "azurerm_management_group.id" || matches(config.scope, "^/providers/Microsoft.Management/managementGroups/[^/]+$")
        successor:
          to: azurerm_management_group_policy_remediation
          since: 3.0.0
          id: '"${config.scope}/providers/Microsoft.PolicyInsights/remediations/${config.name}"'
      - when: matches(source.scope, "^azurerm_(?!(resource_group|subscription|management_group)[.]).*[.]id$") || matches(config.scope, "^/subscriptions/.*/providers/")
        successor:
          to: azurerm_resource_policy_remediation
          since: 3.0.0
          id: '"${config.scope}/providers/Microsoft.PolicyInsights/remediations/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/policy_remediation.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          scope = "/subscriptions/0/resourceGroups/shop"
      quiet: { to: 2.99.0 }

  - id: 3.0.0/traffic_manager_endpoint
    title: azurerm_traffic_manager_endpoint is superseded by one type for each kind of endpoint
    detail: profile_id replaces profile_name and resource_group_name, enabled replaces endpoint_status, and weight
      is required.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_traffic_manager_endpoint
    introduced: 3.0.0
    manual: The successor depends on type, which must be known. It takes only the target arguments of that type, and
      capitalises the type in its id, which may replace the resources that refer to the id.
    variants:
      - when: same(config.type, "AzureEndpoints") && source.profile_name == "azurerm_traffic_manager_profile.name"
        successor:
          to: azurerm_traffic_manager_azure_endpoint
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}/AzureEndpoints/${config.name}"'
        edit:
          - move: { from: profile_name, to: profile_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.profile_id)[4]' }
          - remove: { path: type, inline: true }
          - move:
              {
                from: endpoint_status,
                to: enabled,
                as: 'lower(value) == "enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - default: { path: weight, value: 1 }
        editIf: '!written.target && !written.endpoint_location && (!read.id || config.type == "AzureEndpoints")'
      - when: same(config.type, "AzureEndpoints")
        successor:
          to: azurerm_traffic_manager_azure_endpoint
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}/AzureEndpoints/${config.name}"'
        edit:
          - set:
              path: profile_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}"'
          - remove: { path: profile_name, reads: 'basename(value.profile_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.profile_id)[4]' }
          - remove: { path: type, inline: true }
          - move:
              {
                from: endpoint_status,
                to: enabled,
                as: 'lower(value) == "enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - default: { path: weight, value: 1 }
        editIf: '!written.target && !written.endpoint_location && (!read.id || config.type == "AzureEndpoints")'
      - when: same(config.type, "ExternalEndpoints") && source.profile_name == "azurerm_traffic_manager_profile.name"
        successor:
          to: azurerm_traffic_manager_external_endpoint
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}/ExternalEndpoints/${config.name}"'
        edit:
          - move: { from: profile_name, to: profile_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.profile_id)[4]' }
          - remove: { path: type, inline: true }
          - move:
              {
                from: endpoint_status,
                to: enabled,
                as: 'lower(value) == "enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - default: { path: weight, value: 1 }
        editIf: '!written.target_resource_id && (!read.id || config.type == "ExternalEndpoints")'
      - when: same(config.type, "ExternalEndpoints")
        successor:
          to: azurerm_traffic_manager_external_endpoint
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}/ExternalEndpoints/${config.name}"'
        edit:
          - set:
              path: profile_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}"'
          - remove: { path: profile_name, reads: 'basename(value.profile_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.profile_id)[4]' }
          - remove: { path: type, inline: true }
          - move:
              {
                from: endpoint_status,
                to: enabled,
                as: 'lower(value) == "enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - default: { path: weight, value: 1 }
        editIf: '!written.target_resource_id && (!read.id || config.type == "ExternalEndpoints")'
      - when: same(config.type, "NestedEndpoints") && source.profile_name == "azurerm_traffic_manager_profile.name"
        successor:
          to: azurerm_traffic_manager_nested_endpoint
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}/NestedEndpoints/${config.name}"'
        edit:
          - move: { from: profile_name, to: profile_id, as: owner.id, asNullable: owner.id, reads: basename(value) }
          - remove: { path: resource_group_name, reads: 'split("/", value.profile_id)[4]' }
          - remove: { path: type, inline: true }
          - move:
              {
                from: endpoint_status,
                to: enabled,
                as: 'lower(value) == "enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - default: { path: weight, value: 1 }
          - default: { path: min_child_endpoints, value: 1 }
          - move: { from: min_child_endpoints, to: minimum_child_endpoints }
        editIf: '!written.target && (!read.id || config.type == "NestedEndpoints")'
      - when: same(config.type, "NestedEndpoints")
        successor:
          to: azurerm_traffic_manager_nested_endpoint
          since: 2.98.0
          id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}/NestedEndpoints/${config.name}"'
        edit:
          - set:
              path: profile_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.profile_name}"'
          - remove: { path: profile_name, reads: 'basename(value.profile_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.profile_id)[4]' }
          - remove: { path: type, inline: true }
          - move:
              {
                from: endpoint_status,
                to: enabled,
                as: 'lower(value) == "enabled"',
                reads: 'value ? "Enabled" : "Disabled"',
              }
          - default: { path: weight, value: 1 }
          - default: { path: min_child_endpoints, value: 1 }
          - move: { from: min_child_endpoints, to: minimum_child_endpoints }
        editIf: '!written.target && (!read.id || config.type == "NestedEndpoints")'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/traffic_manager_endpoint.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          profile_name = "shop"
          type = "externalEndpoints"
          target = "example.com"
          endpoint_status = "Disabled"
        becomes: target = "example.com" enabled = false
      quiet: { to: 2.99.0 }

  - id: 3.0.0/api_management_property
    title: azurerm_api_management_property is superseded by azurerm_api_management_named_value
    followUp: An import cannot read a secret value, so the plan sets it again.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_property
    introduced: 3.0.0
    successor:
      to: azurerm_api_management_named_value
      since: 2.20.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ApiManagement/service/${config.api_management_name}/namedValues/${config.name}"'
    edit:
      - nowSensitive: { path: value }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/api_management_property.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          api_management_name = "shop"
        becomes: resource "azurerm_api_management_named_value" "example"
      quiet: { to: 2.99.0 }

  - id: 3.0.0/cost_management_export_resource_group
    title: azurerm_cost_management_export_resource_group is superseded by azurerm_resource_group_cost_management_export
    detail: Both dates end in _date, query becomes export_data_options, and delivery_info becomes
      export_data_storage_location, with container_id for the account and the container.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cost_management_export_resource_group
    introduced: 3.0.0
    successor:
      to: azurerm_resource_group_cost_management_export
      since: 2.98.0
      id: '"${config.resource_group_id}/providers/Microsoft.CostManagement/exports/${config.name}"'
    edit:
      - move: { from: recurrence_period_start, to: recurrence_period_start_date }
      - move: { from: recurrence_period_end, to: recurrence_period_end_date }
      - move: { from: query, to: export_data_options }
      - move: { from: delivery_info, to: export_data_storage_location }
      - set:
          path: export_data_storage_location.container_id
          to: '"${config.export_data_storage_location.storage_account_id}/blobServices/default/containers/${config.export_data_storage_location.container_name}"'
      - remove: { path: export_data_storage_location.storage_account_id }
      - remove: { path: export_data_storage_location.container_name, reads: 'basename(value.container_id)' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/cost_management_export_resource_group.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_id = "/subscriptions/0/resourceGroups/shop"
          delivery_info {
            storage_account_id = "/account"
            container_name = "costs"
          }
        becomes: container_id = "/account/blobServices/default/containers/costs"
      quiet: { to: 2.99.0 }

  - id: 3.0.0/security_center_assessment_metadata
    title: azurerm_security_center_assessment_metadata is superseded by azurerm_security_center_assessment_policy
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_security_center_assessment_metadata
    introduced: 3.0.0
    successor: { to: azurerm_security_center_assessment_policy, since: 2.67.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/security_center_assessment_metadata.html.markdown
    examples:
      fires:
        config: |
          display_name = "main"
        state:
          id: /subscriptions/0/providers/Microsoft.Security/assessmentMetadata/1
        becomes: resource "azurerm_security_center_assessment_policy" "example"
      quiet: { to: 2.99.0 }

  - id: 3.0.0/virtual_machine_configuration_policy_assignment
    title: azurerm_virtual_machine_configuration_policy_assignment is superseded by azurerm_policy_virtual_machine_configuration_assignment
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_machine_configuration_policy_assignment
    introduced: 3.0.0
    successor:
      to: azurerm_policy_virtual_machine_configuration_assignment
      since: 2.98.0
      id: '"${config.virtual_machine_id}/providers/Microsoft.GuestConfiguration/guestConfigurationAssignments/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/virtual_machine_configuration_policy_assignment.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          virtual_machine_id = "/vm"
        becomes: resource "azurerm_policy_virtual_machine_configuration_assignment" "example"
      quiet: { to: 2.99.0 }

  - id: 3.0.0/packet_capture
    title: azurerm_packet_capture is superseded by azurerm_network_packet_capture
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_packet_capture
    introduced: 3.0.0
    successor:
      to: azurerm_network_packet_capture
      since: 1.35.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkWatchers/${config.network_watcher_name}/packetCaptures/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/website/docs/r/packet_capture.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          network_watcher_name = "west"
        becomes: resource "azurerm_network_packet_capture" "example"
      quiet: { to: 2.99.0 }

# Types that azurerm 5.0 removes, and whose successors manage the same Azure object.

formatVersion: 1
entries:
  - id: 5.0.0/app_service_plan
    title: azurerm_app_service_plan is superseded by azurerm_service_plan
    detail: os_type replaces kind, reserved and is_xenon, and sku_name and worker_count replace the sku block.
      per_site_scaling becomes per_site_scaling_enabled, and zone_redundant becomes zone_balancing_enabled.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_app_service_plan
    introduced: 5.0.0
    successor:
      to: azurerm_service_plan
      since: 3.1.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/serverFarms/${config.name}"'
    edit:
      - set:
          path: os_type
          to: 'tobool(config.reserved) == true ? "Linux" : tobool(config.is_xenon) == true ? "WindowsContainer" : "Windows"'
      - remove: { path: kind }
      - remove: { path: reserved }
      - remove: { path: is_xenon, reads: 'value.os_type == "WindowsContainer"' }
      - move: { from: sku.size, to: sku_name }
      - move: { from: sku.capacity, to: worker_count }
      - remove: { path: sku }
      - move: { from: per_site_scaling, to: per_site_scaling_enabled }
      - move: { from: zone_redundant, to: zone_balancing_enabled }
    variants:
      - from: '>= 3.89.0'
        editIf: (!known(config.sku.size) || matches(config.sku.size, "^(([BSI]|EP|WS)[1-3]|(Y|FC|F|D)1|SHARED|I[1-6]v2|I[1-5]mv2|P[1-3]v2|P[0-3]v[34]|P[1-5]mv[34])$"))
        manual: The successor does not take this size. It has no P1 to P3, and needs the exact case, as in P1v2.
      - editIf: '!read.id && (!known(config.sku.size) || matches(config.sku.size, "^(([BSI]|EP|WS)[1-3]|(Y|FC|F|D)1|SHARED|I[1-6]v2|I[1-5]mv2|P[1-3]v2|P[0-3]v[34]|P[1-5]mv[34])$"))'
        manual: Before 3.89.0 the old type spells its id with serverfarms, and the successor with serverFarms, which may
          replace the resources that refer to the id. It also has no sizes P1 to P3, and needs the exact case of a
          size.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/r/app_service_plan.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          kind = "Linux"
          reserved = true
          sku {
            tier = "Standard"
            size = "S1"
            capacity = 2
          }
        becomes: os_type = "Linux" sku_name = "S1" worker_count = 2
      quiet: { to: 4.81.0 }

  - id: 5.0.0/data.app_service_plan
    title: data.azurerm_app_service_plan is superseded by data.azurerm_service_plan
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_app_service_plan
    introduced: 5.0.0
    successor: { to: data.azurerm_service_plan, since: 3.1.0 }
    edit:
      - reads: { path: sku.size, to: sku_name }
      - reads: { path: sku.capacity, to: worker_count }
      - reads: { path: per_site_scaling, to: per_site_scaling_enabled }
      - reads: { path: zone_redundant, to: zone_balancing_enabled }
    variants:
      - from: '>= 3.89.0'
      - editIf: '!read.id'
        manual: Before 3.89.0 the old type spells its id with serverfarms, and the successor with serverFarms, which may
          replace the resources that refer to the id.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/d/app_service_plan.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        rest: output "size" { value = data.azurerm_app_service_plan.example.sku[0].size }
        becomes: data.azurerm_service_plan.example.sku_name
      quiet: { to: 4.81.0 }

  - id: 5.0.0/ai_services
    title: azurerm_ai_services is superseded by azurerm_cognitive_account
    detail: The successor needs kind = "AIServices", has booleans for local authentication and public access, and
      has no default for network_acls.bypass. If Azure has project management enabled, its default of false
      replaces the account.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_ai_services
    introduced: 5.0.0
    successor:
      to: azurerm_cognitive_account
      since: 4.47.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.CognitiveServices/accounts/${config.name}"'
    edit:
      - set: { path: kind, to: '"AIServices"' }
      - move: { from: local_authentication_enabled, to: local_auth_enabled }
      - move:
          {
            from: public_network_access,
            to: public_network_access_enabled,
            as: 'value == "Enabled"',
            reads: 'value ? "Enabled" : "Disabled"',
          }
      - default: { path: network_acls.bypass, value: AzureServices }
      - ignore:
          path: project_management_enabled
          why: Project management is left as Azure has it, since disabling it replaces the account.
          lookup: az resource show --ids {id} --query properties.allowProjectManagement
    editIf: '!written.customer_managed_key.managed_hsm_key_id'
    manual: The successor has no customer_managed_key.managed_hsm_key_id.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/r/ai_services.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          public_network_access = "Disabled"
        becomes: public_network_access_enabled = false kind = "AIServices"
      quiet: { to: 4.81.0 }

  - id: 5.0.0/static_site
    title: azurerm_static_site is superseded by azurerm_static_web_app
    detail: The successor enables preview environments and configuration file changes by default, and the old type
      set neither.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_static_site
    introduced: 5.0.0
    successor:
      to: azurerm_static_web_app
      since: 3.95.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/staticSites/${config.name}"'
    edit:
      - ignore:
          path: preview_environments_enabled
          why: Preview environments are left as Azure has them. Set this, then stop ignoring it.
          lookup: az resource show --ids {id} --query properties.stagingEnvironmentPolicy
      - ignore:
          path: configuration_file_changes_enabled
          why: Configuration file changes are left as Azure has them. Set this, then stop ignoring it.
          lookup: az resource show --ids {id} --query properties.allowConfigFileUpdates
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/r/static_site.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: resource "azurerm_static_web_app" "example"
      quiet: { to: 4.81.0 }

  - id: 5.0.0/static_site_custom_domain
    title: azurerm_static_site_custom_domain is superseded by azurerm_static_web_app_custom_domain
    detail: static_site_id becomes static_web_app_id. An import cannot read validation_type, and setting it
      afterwards replaces the domain, so it must be in ignore_changes.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_static_site_custom_domain
    introduced: 5.0.0
    successor:
      to: azurerm_static_web_app_custom_domain
      since: 3.95.0
      id: '"${config.static_site_id}/customDomains/${config.domain_name}"'
    edit:
      - move: { from: static_site_id, to: static_web_app_id }
      - ignore:
          path: validation_type
          why: An import cannot read the validation type, and setting it replaces the domain.
    editIf: written.validation_type
    manual: The successor requires validation_type.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/r/static_site_custom_domain.html.markdown
    examples:
      fires:
        config: |
          static_site_id = "/site"
          domain_name = "example.com"
          validation_type = "cname-delegation"
        becomes: ignore_changes = [validation_type]
      quiet: { to: 4.81.0 }

  - id: 5.0.0/databricks_workspace_customer_managed_key
    title: azurerm_databricks_workspace_customer_managed_key is superseded by azurerm_databricks_workspace_root_dbfs_customer_managed_key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_databricks_workspace_customer_managed_key
    introduced: 5.0.0
    successor:
      to: azurerm_databricks_workspace_root_dbfs_customer_managed_key
      since: 3.71.0
      id: 'config.workspace_id'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/r/databricks_workspace_customer_managed_key.html.markdown
    examples:
      fires:
        config: |
          workspace_id = "/workspace"
        becomes: resource "azurerm_databricks_workspace_root_dbfs_customer_managed_key" "example"
      quiet: { to: 4.81.0 }

  - id: 5.0.0/network_packet_capture
    title: azurerm_network_packet_capture is superseded by azurerm_virtual_machine_packet_capture
    detail: network_watcher_id replaces network_watcher_name and resource_group_name, and target_resource_id becomes
      virtual_machine_id.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_packet_capture
    introduced: 5.0.0
    successor:
      to: azurerm_virtual_machine_packet_capture
      since: 3.42.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkWatchers/${config.network_watcher_name}/packetCaptures/${config.name}"'
    editIf: matches(source.target_resource_id, "virtual_machine[.]id$") || matches(config.target_resource_id, "/virtualMachines/")
    manual: The target is not known to be a virtual machine. A scale set takes
      azurerm_virtual_machine_scale_set_packet_capture instead.
    variants:
      - when: source.network_watcher_name == "azurerm_network_watcher.name"
        edit:
          - move:
              {
                from: network_watcher_name,
                to: network_watcher_id,
                as: owner.id,
                asNullable: owner.id,
                reads: basename(value),
              }
          - remove: { path: resource_group_name, reads: 'split("/", value.network_watcher_id)[4]' }
          - move: { from: target_resource_id, to: virtual_machine_id }
          - move: { from: maximum_capture_duration, to: maximum_capture_duration_in_seconds }
      - edit:
          - set:
              path: network_watcher_id
              to: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkWatchers/${config.network_watcher_name}"'
          - remove: { path: network_watcher_name, reads: 'basename(value.network_watcher_id)' }
          - remove: { path: resource_group_name, reads: 'split("/", value.network_watcher_id)[4]' }
          - move: { from: target_resource_id, to: virtual_machine_id }
          - move: { from: maximum_capture_duration, to: maximum_capture_duration_in_seconds }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/website/docs/r/network_packet_capture.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          network_watcher_name = "west"
          target_resource_id = azurerm_linux_virtual_machine.main.id
        rest: resource "azurerm_linux_virtual_machine" "main" {}
        becomes: virtual_machine_id = azurerm_linux_virtual_machine.main.id
      quiet: { to: 4.81.0 }

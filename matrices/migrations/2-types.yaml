# Types that azurerm 2.0 removes, and whose successors manage the same Azure object.

formatVersion: 1
entries:
  - id: 2.0.0/private_link_endpoint
    title: azurerm_private_link_endpoint is superseded by azurerm_private_endpoint
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_private_link_endpoint
    introduced: 2.0.0
    successor:
      to: azurerm_private_endpoint
      since: 1.44.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateEndpoints/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/private_link_endpoint.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: resource "azurerm_private_endpoint" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/log_analytics_workspace_linked_service
    title: azurerm_log_analytics_workspace_linked_service is superseded by azurerm_log_analytics_linked_service
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_workspace_linked_service
    introduced: 2.0.0
    successor: { to: azurerm_log_analytics_linked_service, since: 1.35.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/log_analytics_workspace_linked_service.html.markdown
    examples:
      fires:
        config: |
          workspace_name = "main"
        state:
          id: /subscriptions/0/resourceGroups/shop/providers/Microsoft.OperationalInsights/workspaces/main/linkedservices/automation
        becomes: resource "azurerm_log_analytics_linked_service" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/autoscale_setting
    title: azurerm_autoscale_setting is superseded by azurerm_monitor_autoscale_setting
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_autoscale_setting
    introduced: 2.0.0
    successor:
      to: azurerm_monitor_autoscale_setting
      since: 1.35.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/microsoft.insights/autoscalesettings/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/autoscale_setting.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: resource "azurerm_monitor_autoscale_setting" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/ddos_protection_plan
    title: azurerm_ddos_protection_plan is superseded by azurerm_network_ddos_protection_plan
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_ddos_protection_plan
    introduced: 2.0.0
    successor:
      to: azurerm_network_ddos_protection_plan
      since: 1.35.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/ddosProtectionPlans/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/ddos_protection_plan.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: resource "azurerm_network_ddos_protection_plan" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/connection_monitor
    title: azurerm_connection_monitor is superseded by azurerm_network_connection_monitor
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_connection_monitor
    introduced: 2.0.0
    successor: { to: azurerm_network_connection_monitor, since: 1.35.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/connection_monitor.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        state:
          id: /subscriptions/0/resourceGroups/shop/providers/Microsoft.Network/networkWatchers/main/connectionMonitors/main
        becomes: resource "azurerm_network_connection_monitor" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/recovery_services_protected_vm
    title: azurerm_recovery_services_protected_vm is superseded by azurerm_backup_protected_vm
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_protected_vm
    introduced: 2.0.0
    successor: { to: azurerm_backup_protected_vm, since: 1.44.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/recovery_services_protected_vm.html.markdown
    examples:
      fires:
        config: |
          recovery_vault_name = "vault"
        state:
          id: /subscriptions/0/resourceGroups/shop/providers/Microsoft.RecoveryServices/vaults/vault/backupFabrics/Azure/protectionContainers/vm/protectedItems/vm
        becomes: resource "azurerm_backup_protected_vm" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/recovery_services_protection_policy_vm
    title: azurerm_recovery_services_protection_policy_vm is superseded by azurerm_backup_policy_vm
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_protection_policy_vm
    introduced: 2.0.0
    successor:
      to: azurerm_backup_policy_vm
      since: 1.44.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.RecoveryServices/vaults/${config.recovery_vault_name}/backupPolicies/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/recovery_services_protection_policy_vm.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          recovery_vault_name = "vault"
        becomes: resource "azurerm_backup_policy_vm" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/recovery_services_fabric
    title: azurerm_recovery_services_fabric is superseded by azurerm_site_recovery_fabric
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_fabric
    introduced: 2.0.0
    successor:
      to: azurerm_site_recovery_fabric
      since: 1.44.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.RecoveryServices/vaults/${config.recovery_vault_name}/replicationFabrics/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/recovery_services_fabric.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          recovery_vault_name = "vault"
        becomes: resource "azurerm_site_recovery_fabric" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/recovery_services_protection_container
    title: azurerm_recovery_services_protection_container is superseded by azurerm_site_recovery_protection_container
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_protection_container
    introduced: 2.0.0
    successor:
      to: azurerm_site_recovery_protection_container
      since: 1.44.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.RecoveryServices/vaults/${config.recovery_vault_name}/replicationFabrics/${config.recovery_fabric_name}/replicationProtectionContainers/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/recovery_services_protection_container.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          recovery_vault_name = "vault"
          recovery_fabric_name = "west"
        becomes: resource "azurerm_site_recovery_protection_container" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/recovery_services_replication_policy
    title: azurerm_recovery_services_replication_policy is superseded by azurerm_site_recovery_replication_policy
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_replication_policy
    introduced: 2.0.0
    successor:
      to: azurerm_site_recovery_replication_policy
      since: 1.44.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.RecoveryServices/vaults/${config.recovery_vault_name}/replicationPolicies/${config.name}"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/recovery_services_replication_policy.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          recovery_vault_name = "vault"
        becomes: resource "azurerm_site_recovery_replication_policy" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/recovery_network_mapping
    title: azurerm_recovery_network_mapping is superseded by azurerm_site_recovery_network_mapping
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_network_mapping
    introduced: 2.0.0
    successor: { to: azurerm_site_recovery_network_mapping, since: 1.44.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/r/recovery_network_mapping.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          recovery_vault_name = "vault"
        state:
          id: /subscriptions/0/resourceGroups/shop/providers/Microsoft.RecoveryServices/vaults/vault/replicationFabrics/west/replicationNetworks/azureNetwork/replicationNetworkMappings/main
        becomes: resource "azurerm_site_recovery_network_mapping" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/data.recovery_services_protection_policy_vm
    title: data.azurerm_recovery_services_protection_policy_vm is superseded by data.azurerm_backup_policy_vm
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_recovery_services_protection_policy_vm
    introduced: 2.0.0
    successor: { to: data.azurerm_backup_policy_vm, since: 2.0.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/d/recovery_services_protection_policy_vm.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
          recovery_vault_name = "vault"
        becomes: data "azurerm_backup_policy_vm" "example"
      quiet: { to: 1.44.0 }

  - id: 2.0.0/data.private_link_endpoint_connection
    title: data.azurerm_private_link_endpoint_connection is superseded by data.azurerm_private_endpoint_connection
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_private_link_endpoint_connection
    introduced: 2.0.0
    successor: { to: data.azurerm_private_endpoint_connection, since: 1.44.0 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/website/docs/d/private_link_endpoint_connection.html.markdown
    examples:
      fires:
        config: |
          name = "main"
          resource_group_name = "shop"
        becomes: data "azurerm_private_endpoint_connection" "example"
      quiet: { to: 1.44.0 }

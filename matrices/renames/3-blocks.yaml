# Lists of objects that azurerm 3.x accepts only as blocks.

formatVersion: 1
entries:
  - id: 3.0.0/cognitive_account/network_acls.virtual_network_rules
    title: virtual_network_rules can be written only as blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cognitive_account
    introduced: 3.0.0
    edit:
      - toDynamic: { path: network_acls.virtual_network_rules }
    manual: Write one virtual_network_rules block on {address} for each rule.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/cognitive/cognitive_account_resource.go
    examples:
      fires:
        config: |
          network_acls {
            virtual_network_rules = [{ subnet_id = "a" }]
          }
        becomes: dynamic "virtual_network_rules" { for_each = [{ subnet_id = "a" }]
      quiet:
        config: |
          network_acls {
            virtual_network_rules {
              subnet_id = "a"
            }
          }

  - id: 3.49.0/app_service/site_config.ip_restriction
    title: ip_restriction can be written only as blocks
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_function_app
      - azurerm_linux_function_app_slot
      - azurerm_linux_web_app
      - azurerm_linux_web_app_slot
      - azurerm_windows_web_app
      - azurerm_windows_web_app_slot
      - azurerm_windows_function_app
      - azurerm_windows_function_app_slot
    introduced: 3.49.0
    edit:
      - toDynamic: { path: site_config.ip_restriction }
    manual: Write one ip_restriction block on {address} for each rule.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.49.0/internal/services/appservice/helpers/shared_schema.go
    examples:
      fires:
        config: |
          site_config {
            ip_restriction = [{ ip_address = "10.0.0.0/8" }]
          }
        becomes: dynamic "ip_restriction" { for_each = [{ ip_address = "10.0.0.0/8" }]
      quiet:
        config: |
          site_config {
            ip_restriction {
              ip_address = "10.0.0.0/8"
            }
          }

  - id: 3.49.0/app_service/site_config.scm_ip_restriction
    title: scm_ip_restriction can be written only as blocks
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_function_app
      - azurerm_linux_function_app_slot
      - azurerm_linux_web_app
      - azurerm_linux_web_app_slot
      - azurerm_windows_web_app
      - azurerm_windows_web_app_slot
      - azurerm_windows_function_app
      - azurerm_windows_function_app_slot
    introduced: 3.49.0
    edit:
      - toDynamic: { path: site_config.scm_ip_restriction }
    manual: Write one scm_ip_restriction block on {address} for each rule.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.49.0/internal/services/appservice/helpers/shared_schema.go
    examples:
      fires:
        config: |
          site_config {
            scm_ip_restriction = [{ ip_address = "10.0.0.0/8" }]
          }
        becomes: dynamic "scm_ip_restriction" { for_each = [{ ip_address = "10.0.0.0/8" }]
      quiet:
        config: |
          site_config {
            scm_ip_restriction {
              ip_address = "10.0.0.0/8"
            }
          }

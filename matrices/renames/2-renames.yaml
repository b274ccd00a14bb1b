# Arguments and blocks that azurerm 2.0 renames, moves or inverts.

formatVersion: 1
entries:
  - id: 2.0.0/api_management/security.disable_backend_ssl30
    title: security.disable_backend_ssl30 is renamed to enable_backend_ssl30
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_backend_ssl30, to: security.enable_backend_ssl30 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_backend_ssl30 = true
          }
        becomes: enable_backend_ssl30 = true
      quiet:
        config: |
          security {
            enable_backend_ssl30 = true
          }

  - id: 2.0.0/api_management/security.disable_backend_tls10
    title: security.disable_backend_tls10 is renamed to enable_backend_tls10
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_backend_tls10, to: security.enable_backend_tls10 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_backend_tls10 = true
          }
        becomes: enable_backend_tls10 = true
      quiet:
        config: |
          security {
            enable_backend_tls10 = true
          }

  - id: 2.0.0/api_management/security.disable_backend_tls11
    title: security.disable_backend_tls11 is renamed to enable_backend_tls11
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_backend_tls11, to: security.enable_backend_tls11 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_backend_tls11 = true
          }
        becomes: enable_backend_tls11 = true
      quiet:
        config: |
          security {
            enable_backend_tls11 = true
          }

  - id: 2.0.0/api_management/security.disable_frontend_ssl30
    title: security.disable_frontend_ssl30 is renamed to enable_frontend_ssl30
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_frontend_ssl30, to: security.enable_frontend_ssl30 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_frontend_ssl30 = true
          }
        becomes: enable_frontend_ssl30 = true
      quiet:
        config: |
          security {
            enable_frontend_ssl30 = true
          }

  - id: 2.0.0/api_management/security.disable_frontend_tls10
    title: security.disable_frontend_tls10 is renamed to enable_frontend_tls10
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_frontend_tls10, to: security.enable_frontend_tls10 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_frontend_tls10 = true
          }
        becomes: enable_frontend_tls10 = true
      quiet:
        config: |
          security {
            enable_frontend_tls10 = true
          }

  - id: 2.0.0/api_management/security.disable_frontend_tls11
    title: security.disable_frontend_tls11 is renamed to enable_frontend_tls11
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_frontend_tls11, to: security.enable_frontend_tls11 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_frontend_tls11 = true
          }
        becomes: enable_frontend_tls11 = true
      quiet:
        config: |
          security {
            enable_frontend_tls11 = true
          }

  - id: 2.0.0/api_management/security.disable_triple_des_ciphers
    title: security.disable_triple_des_ciphers is renamed to enable_triple_des_ciphers
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_triple_des_ciphers, to: security.enable_triple_des_ciphers }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_triple_des_ciphers = true
          }
        becomes: enable_triple_des_ciphers = true
      quiet:
        config: |
          security {
            enable_triple_des_ciphers = true
          }

  - id: 2.0.0/api_management/security.disable_triple_des_chipers
    title: security.disable_triple_des_chipers is renamed to enable_triple_des_ciphers
    detail: Despite the old name, true switched it on.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 2.0.0
    edit:
      - move: { from: security.disable_triple_des_chipers, to: security.enable_triple_des_ciphers }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            disable_triple_des_chipers = true
          }
        becomes: enable_triple_des_ciphers = true
      quiet:
        config: |
          security {
            enable_triple_des_ciphers = true
          }

  - id: 2.0.0/automation_credential/account_name
    title: account_name is renamed to automation_account_name
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_automation_credential, azurerm_automation_runbook, azurerm_automation_schedule]
    introduced: 2.0.0
    edit:
      - move: { from: account_name, to: automation_account_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: account_name = "a"
        becomes: automation_account_name = "a"
      quiet:
        config: automation_account_name = "a"

  - id: 2.0.0/automation_account/sku
    title: The sku block gives way to sku_name
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_automation_account
      - azurerm_cognitive_account
      - azurerm_devspace_controller
      - azurerm_mariadb_server
      - azurerm_mysql_server
      - azurerm_notification_hub_namespace
      - azurerm_postgresql_server
      - azurerm_relay_namespace
    introduced: 2.0.0
    edit:
      - move: { from: sku.name, to: sku_name }
      - remove: { path: sku }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          sku {
            name = "a"
          }
        becomes: sku_name = "a"
      quiet:
        config: sku_name = "a"

  - id: 2.0.0/app_service_plan/properties
    title: The arguments of the properties block move to the top
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_app_service_plan
    introduced: 2.0.0
    edit:
      - move: { from: properties.reserved, to: reserved }
      - move: { from: properties.per_site_scaling, to: per_site_scaling }
      - move: { from: properties.app_service_environment_id, to: app_service_environment_id }
      - remove: { path: properties }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          properties {
            reserved = true
          }
        becomes: reserved = true
      quiet:
        config: reserved = true

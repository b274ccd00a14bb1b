# Read-only attributes that azurerm 3.0 renames.

formatVersion: 1
entries:
  - id: 3.0.0/data.batch_pool/start_task.environment
    title: start_task.environment is now read as start_task.common_environment_properties
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_batch_pool
    introduced: 3.0.0
    edit:
      - reads: { path: start_task.environment, to: start_task.common_environment_properties }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_batch_pool.example.start_task[0].environment
          }
        becomes: data.azurerm_batch_pool.example.start_task[0].common_environment_properties
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_batch_pool.example.start_task[0].common_environment_properties
          }

  - id: 3.0.0/data.batch_pool/start_task.max_task_retry_count
    title: start_task.max_task_retry_count is now read as start_task.task_retry_maximum
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_batch_pool
    introduced: 3.0.0
    edit:
      - reads: { path: start_task.max_task_retry_count, to: start_task.task_retry_maximum }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_batch_pool.example.start_task[0].max_task_retry_count
          }
        becomes: data.azurerm_batch_pool.example.start_task[0].task_retry_maximum
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_batch_pool.example.start_task[0].task_retry_maximum
          }

  - id: 3.0.0/cdn_endpoint/host_name
    title: host_name is now read as fqdn
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_endpoint
    introduced: 3.0.0
    edit:
      - reads: { path: host_name, to: fqdn }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_cdn_endpoint.example.host_name
          }
        becomes: azurerm_cdn_endpoint.example.fqdn
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_cdn_endpoint.example.fqdn
          }

  - id: 3.0.0/data.cosmosdb_account/primary_master_key
    title: primary_master_key is now read as primary_key
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - reads: { path: primary_master_key, to: primary_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.primary_master_key
          }
        becomes: data.azurerm_cosmosdb_account.example.primary_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.primary_key
          }

  - id: 3.0.0/data.cosmosdb_account/secondary_master_key
    title: secondary_master_key is now read as secondary_key
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - reads: { path: secondary_master_key, to: secondary_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.secondary_master_key
          }
        becomes: data.azurerm_cosmosdb_account.example.secondary_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.secondary_key
          }

  - id: 3.0.0/data.cosmosdb_account/primary_readonly_master_key
    title: primary_readonly_master_key is now read as primary_readonly_key
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - reads: { path: primary_readonly_master_key, to: primary_readonly_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.primary_readonly_master_key
          }
        becomes: data.azurerm_cosmosdb_account.example.primary_readonly_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.primary_readonly_key
          }

  - id: 3.0.0/data.cosmosdb_account/secondary_readonly_master_key
    title: secondary_readonly_master_key is now read as secondary_readonly_key
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cosmosdb_account
    introduced: 3.0.0
    edit:
      - reads: { path: secondary_readonly_master_key, to: secondary_readonly_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.secondary_readonly_master_key
          }
        becomes: data.azurerm_cosmosdb_account.example.secondary_readonly_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cosmosdb_account.example.secondary_readonly_key
          }

  - id: 3.0.0/data_factory_integration_runtime_self_hosted/auth_key_1
    title: auth_key_1 is now read as primary_authorization_key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory_integration_runtime_self_hosted
    introduced: 3.0.0
    edit:
      - reads: { path: auth_key_1, to: primary_authorization_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_data_factory_integration_runtime_self_hosted.example.auth_key_1
          }
        becomes: azurerm_data_factory_integration_runtime_self_hosted.example.primary_authorization_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_data_factory_integration_runtime_self_hosted.example.primary_authorization_key
          }

  - id: 3.0.0/data_factory_integration_runtime_self_hosted/auth_key_2
    title: auth_key_2 is now read as secondary_authorization_key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory_integration_runtime_self_hosted
    introduced: 3.0.0
    edit:
      - reads: { path: auth_key_2, to: secondary_authorization_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_data_factory_integration_runtime_self_hosted.example.auth_key_2
          }
        becomes: azurerm_data_factory_integration_runtime_self_hosted.example.secondary_authorization_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_data_factory_integration_runtime_self_hosted.example.secondary_authorization_key
          }

  - id: 3.0.0/data.mssql_server/identity.user_assigned_identity_ids
    title: identity.user_assigned_identity_ids is now read as identity.identity_ids
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_mssql_server
    introduced: 3.0.0
    edit:
      - reads: { path: identity.user_assigned_identity_ids, to: identity.identity_ids }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_mssql_server.example.identity[0].user_assigned_identity_ids
          }
        becomes: data.azurerm_mssql_server.example.identity[0].identity_ids
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_mssql_server.example.identity[0].identity_ids
          }

  - id: 3.0.0/data.function_app_host_keys/master_key
    title: master_key is now read as primary_key
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_function_app_host_keys
    introduced: 3.0.0
    edit:
      - reads: { path: master_key, to: primary_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_function_app_host_keys.example.master_key
          }
        becomes: data.azurerm_function_app_host_keys.example.primary_key
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_function_app_host_keys.example.primary_key
          }

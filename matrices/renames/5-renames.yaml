# Arguments and blocks that azurerm 5.0 renames, moves or inverts.

formatVersion: 1
entries:
  - id: 5.0.0/api_management/hostname_configuration.developer_portal.key_vault_id
    title: hostname_configuration.developer_portal.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move:
          from: hostname_configuration.developer_portal.key_vault_id
          to: hostname_configuration.developer_portal.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          hostname_configuration {
            developer_portal {
              key_vault_id = "a"
            }
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          hostname_configuration {
            developer_portal {
              key_vault_certificate_id = "a"
            }
          }

  - id: 5.0.0/api_management/hostname_configuration.management.key_vault_id
    title: hostname_configuration.management.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move:
          from: hostname_configuration.management.key_vault_id
          to: hostname_configuration.management.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          hostname_configuration {
            management {
              key_vault_id = "a"
            }
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          hostname_configuration {
            management {
              key_vault_certificate_id = "a"
            }
          }

  - id: 5.0.0/api_management/hostname_configuration.portal.key_vault_id
    title: hostname_configuration.portal.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move:
          from: hostname_configuration.portal.key_vault_id
          to: hostname_configuration.portal.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          hostname_configuration {
            portal {
              key_vault_id = "a"
            }
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          hostname_configuration {
            portal {
              key_vault_certificate_id = "a"
            }
          }

  - id: 5.0.0/api_management/hostname_configuration.proxy.key_vault_id
    title: hostname_configuration.proxy.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move:
          from: hostname_configuration.proxy.key_vault_id
          to: hostname_configuration.proxy.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          hostname_configuration {
            proxy {
              key_vault_id = "a"
            }
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          hostname_configuration {
            proxy {
              key_vault_certificate_id = "a"
            }
          }

  - id: 5.0.0/api_management/hostname_configuration.scm.key_vault_id
    title: hostname_configuration.scm.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move:
          from: hostname_configuration.scm.key_vault_id
          to: hostname_configuration.scm.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          hostname_configuration {
            scm {
              key_vault_id = "a"
            }
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          hostname_configuration {
            scm {
              key_vault_certificate_id = "a"
            }
          }

  - id: 5.0.0/api_management_custom_domain/developer_portal.key_vault_id
    title: developer_portal.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_custom_domain
    introduced: 5.0.0
    edit:
      - move: { from: developer_portal.key_vault_id, to: developer_portal.key_vault_certificate_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          developer_portal {
            key_vault_id = "a"
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          developer_portal {
            key_vault_certificate_id = "a"
          }

  - id: 5.0.0/api_management_custom_domain/gateway.key_vault_id
    title: gateway.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_custom_domain
    introduced: 5.0.0
    edit:
      - move: { from: gateway.key_vault_id, to: gateway.key_vault_certificate_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          gateway {
            key_vault_id = "a"
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          gateway {
            key_vault_certificate_id = "a"
          }

  - id: 5.0.0/api_management_custom_domain/management.key_vault_id
    title: management.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_custom_domain
    introduced: 5.0.0
    edit:
      - move: { from: management.key_vault_id, to: management.key_vault_certificate_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          management {
            key_vault_id = "a"
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          management {
            key_vault_certificate_id = "a"
          }

  - id: 5.0.0/api_management_custom_domain/portal.key_vault_id
    title: portal.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_custom_domain
    introduced: 5.0.0
    edit:
      - move: { from: portal.key_vault_id, to: portal.key_vault_certificate_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          portal {
            key_vault_id = "a"
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          portal {
            key_vault_certificate_id = "a"
          }

  - id: 5.0.0/api_management_custom_domain/scm.key_vault_id
    title: scm.key_vault_id is renamed to key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_custom_domain
    introduced: 5.0.0
    edit:
      - move: { from: scm.key_vault_id, to: scm.key_vault_certificate_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          scm {
            key_vault_id = "a"
          }
        becomes: key_vault_certificate_id = "a"
      quiet:
        config: |
          scm {
            key_vault_certificate_id = "a"
          }

  - id: 5.0.0/api_management/protocols.enable_http2
    title: protocols.enable_http2 is renamed to http2_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: protocols.enable_http2, to: protocols.http2_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          protocols {
            enable_http2 = true
          }
        becomes: http2_enabled = true
      quiet:
        config: |
          protocols {
            http2_enabled = true
          }

  - id: 5.0.0/api_management/security.enable_backend_ssl30
    title: security.enable_backend_ssl30 is renamed to backend_ssl30_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: security.enable_backend_ssl30, to: security.backend_ssl30_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_backend_ssl30 = true
          }
        becomes: backend_ssl30_enabled = true
      quiet:
        config: |
          security {
            backend_ssl30_enabled = true
          }

  - id: 5.0.0/api_management/security.enable_backend_tls10
    title: security.enable_backend_tls10 is renamed to backend_tls10_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: security.enable_backend_tls10, to: security.backend_tls10_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_backend_tls10 = true
          }
        becomes: backend_tls10_enabled = true
      quiet:
        config: |
          security {
            backend_tls10_enabled = true
          }

  - id: 5.0.0/api_management/security.enable_backend_tls11
    title: security.enable_backend_tls11 is renamed to backend_tls11_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: security.enable_backend_tls11, to: security.backend_tls11_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_backend_tls11 = true
          }
        becomes: backend_tls11_enabled = true
      quiet:
        config: |
          security {
            backend_tls11_enabled = true
          }

  - id: 5.0.0/api_management/security.enable_frontend_ssl30
    title: security.enable_frontend_ssl30 is renamed to frontend_ssl30_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: security.enable_frontend_ssl30, to: security.frontend_ssl30_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_frontend_ssl30 = true
          }
        becomes: frontend_ssl30_enabled = true
      quiet:
        config: |
          security {
            frontend_ssl30_enabled = true
          }

  - id: 5.0.0/api_management/security.enable_frontend_tls10
    title: security.enable_frontend_tls10 is renamed to frontend_tls10_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: security.enable_frontend_tls10, to: security.frontend_tls10_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_frontend_tls10 = true
          }
        becomes: frontend_tls10_enabled = true
      quiet:
        config: |
          security {
            frontend_tls10_enabled = true
          }

  - id: 5.0.0/api_management/security.enable_frontend_tls11
    title: security.enable_frontend_tls11 is renamed to frontend_tls11_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 5.0.0
    edit:
      - move: { from: security.enable_frontend_tls11, to: security.frontend_tls11_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_frontend_tls11 = true
          }
        becomes: frontend_tls11_enabled = true
      quiet:
        config: |
          security {
            frontend_tls11_enabled = true
          }

  - id: 5.0.0/bot_channel_ms_teams/enable_calling
    title: enable_calling is renamed to calling_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_bot_channel_ms_teams
    introduced: 5.0.0
    edit:
      - move: { from: enable_calling, to: calling_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_calling = true
        becomes: calling_enabled = true
      quiet:
        config: calling_enabled = true

  - id: 5.0.0/cdn_frontdoor_custom_domain/tls.minimum_tls_version
    title: tls.minimum_tls_version is renamed to minimum_version
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_custom_domain
    introduced: 5.0.0
    edit:
      - move: { from: tls.minimum_tls_version, to: tls.minimum_version }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          tls {
            minimum_tls_version = "a"
          }
        becomes: minimum_version = "a"
      quiet:
        config: |
          tls {
            minimum_version = "a"
          }

  - id: 5.0.0/cdn_frontdoor_rule/behavior_on_match
    title: behavior_on_match is renamed to behaviour_on_match
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_rule
    introduced: 5.0.0
    edit:
      - move: { from: behavior_on_match, to: behaviour_on_match }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: behavior_on_match = "Stop"
        becomes: behaviour_on_match = "Stop"
      quiet:
        config: behaviour_on_match = "Stop"

  - id: 5.0.0/data_factory_linked_service_azure_blob_storage/key_vault_sas_token
    title: key_vault_sas_token is renamed to sas_token_linked_key_vault_key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory_linked_service_azure_blob_storage
    introduced: 5.0.0
    edit:
      - move: { from: key_vault_sas_token, to: sas_token_linked_key_vault_key }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: key_vault_sas_token {}
        becomes: sas_token_linked_key_vault_key {
      quiet:
        config: sas_token_linked_key_vault_key {}

  - id: 5.0.0/data_factory_linked_service_azure_databricks/msi_work_space_resource_id
    title: msi_work_space_resource_id is renamed to msi_workspace_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory_linked_service_azure_databricks
    introduced: 5.0.0
    edit:
      - move: { from: msi_work_space_resource_id, to: msi_workspace_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: msi_work_space_resource_id = "a"
        becomes: msi_workspace_id = "a"
      quiet:
        config: msi_workspace_id = "a"

  - id: 5.0.0/data_factory_pipeline/moniter_metrics_after_duration
    title: moniter_metrics_after_duration is renamed to monitor_metrics_after_duration
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory_pipeline
    introduced: 5.0.0
    edit:
      - move: { from: moniter_metrics_after_duration, to: monitor_metrics_after_duration }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: moniter_metrics_after_duration = "a"
        becomes: monitor_metrics_after_duration = "a"
      quiet:
        config: monitor_metrics_after_duration = "a"

  - id: 5.0.0/datadog_monitor_sso_configuration/single_sign_on_enabled
    title: single_sign_on_enabled is renamed to single_sign_on
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_datadog_monitor_sso_configuration
    introduced: 5.0.0
    edit:
      - move: { from: single_sign_on_enabled, to: single_sign_on }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: single_sign_on_enabled = "a"
        becomes: single_sign_on = "a"
      quiet:
        config: single_sign_on = "a"

  - id: 5.0.0/disk_encryption_set/managed_hsm_key_id
    title: managed_hsm_key_id is renamed to key_vault_key_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_disk_encryption_set
      - azurerm_mssql_managed_instance_transparent_data_encryption
      - azurerm_mssql_server_transparent_data_encryption
      - azurerm_storage_account_customer_managed_key
    introduced: 5.0.0
    edit:
      - move: { from: managed_hsm_key_id, to: key_vault_key_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: managed_hsm_key_id = "a"
        becomes: key_vault_key_id = "a"
      quiet:
        config: key_vault_key_id = "a"

  - id: 5.0.0/mysql_flexible_server/customer_managed_key.managed_hsm_key_id
    title: customer_managed_key.managed_hsm_key_id is renamed to key_vault_key_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mysql_flexible_server
    introduced: 5.0.0
    edit:
      - move: { from: customer_managed_key.managed_hsm_key_id, to: customer_managed_key.key_vault_key_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          customer_managed_key {
            managed_hsm_key_id = "a"
          }
        becomes: key_vault_key_id = "a"
      quiet:
        config: |
          customer_managed_key {
            key_vault_key_id = "a"
          }

  - id: 5.0.0/eventgrid_event_subscription/eventhub_endpoint_id
    title: eventhub_endpoint_id is renamed to eventhub_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventgrid_event_subscription, azurerm_eventgrid_system_topic_event_subscription]
    introduced: 5.0.0
    edit:
      - move: { from: eventhub_endpoint_id, to: eventhub_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: eventhub_endpoint_id = "a"
        becomes: eventhub_id = "a"
      quiet:
        config: eventhub_id = "a"

  - id: 5.0.0/eventgrid_event_subscription/hybrid_connection_endpoint_id
    title: hybrid_connection_endpoint_id is renamed to hybrid_connection_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventgrid_event_subscription, azurerm_eventgrid_system_topic_event_subscription]
    introduced: 5.0.0
    edit:
      - move: { from: hybrid_connection_endpoint_id, to: hybrid_connection_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: hybrid_connection_endpoint_id = "a"
        becomes: hybrid_connection_id = "a"
      quiet:
        config: hybrid_connection_id = "a"

  - id: 5.0.0/eventgrid_event_subscription/service_bus_queue_endpoint_id
    title: service_bus_queue_endpoint_id is renamed to service_bus_queue_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventgrid_event_subscription, azurerm_eventgrid_system_topic_event_subscription]
    introduced: 5.0.0
    edit:
      - move: { from: service_bus_queue_endpoint_id, to: service_bus_queue_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: service_bus_queue_endpoint_id = "a"
        becomes: service_bus_queue_id = "a"
      quiet:
        config: service_bus_queue_id = "a"

  - id: 5.0.0/eventgrid_event_subscription/service_bus_topic_endpoint_id
    title: service_bus_topic_endpoint_id is renamed to service_bus_topic_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventgrid_event_subscription, azurerm_eventgrid_system_topic_event_subscription]
    introduced: 5.0.0
    edit:
      - move: { from: service_bus_topic_endpoint_id, to: service_bus_topic_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: service_bus_topic_endpoint_id = "a"
        becomes: service_bus_topic_id = "a"
      quiet:
        config: service_bus_topic_id = "a"

  - id: 5.0.0/eventgrid_system_topic/source_arm_resource_id
    title: source_arm_resource_id is renamed to source_resource_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_eventgrid_system_topic
    introduced: 5.0.0
    edit:
      - move: { from: source_arm_resource_id, to: source_resource_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: source_arm_resource_id = "a"
        becomes: source_resource_id = "a"
      quiet:
        config: source_resource_id = "a"

  - id: 5.0.0/express_route_connection/enable_internet_security
    title: enable_internet_security is renamed to internet_security_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_express_route_connection
    introduced: 5.0.0
    edit:
      - move: { from: enable_internet_security, to: internet_security_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_internet_security = true
        becomes: internet_security_enabled = true
      quiet:
        config: internet_security_enabled = true

  - id: 5.0.0/iot_security_solution/recommendations_enabled
    title: recommendations_enabled is renamed to recommendations
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_iot_security_solution
    introduced: 5.0.0
    edit:
      - move: { from: recommendations_enabled, to: recommendations }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: recommendations_enabled {}
        becomes: recommendations {
      quiet:
        config: recommendations {}

  - id: 5.0.0/kusto_attached_database_configuration/cluster_resource_id
    title: cluster_resource_id is renamed to cluster_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_attached_database_configuration
    introduced: 5.0.0
    edit:
      - move: { from: cluster_resource_id, to: cluster_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: cluster_resource_id = "a"
        becomes: cluster_id = "a"
      quiet:
        config: cluster_id = "a"

  - id: 5.0.0/kusto_cluster/language_extensions
    title: language_extensions is renamed to language_extension
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 5.0.0
    edit:
      - move: { from: language_extensions, to: language_extension }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: language_extensions {}
        becomes: language_extension {
      quiet:
        config: language_extension {}

  - id: 5.0.0/kusto_eventgrid_data_connection/eventgrid_resource_id
    title: eventgrid_resource_id is renamed to eventgrid_event_subscription_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_eventgrid_data_connection
    introduced: 5.0.0
    edit:
      - move: { from: eventgrid_resource_id, to: eventgrid_event_subscription_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: eventgrid_resource_id = "a"
        becomes: eventgrid_event_subscription_id = "a"
      quiet:
        config: eventgrid_event_subscription_id = "a"

  - id: 5.0.0/kusto_eventgrid_data_connection/managed_identity_resource_id
    title: managed_identity_resource_id is renamed to managed_identity_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_eventgrid_data_connection
    introduced: 5.0.0
    edit:
      - move: { from: managed_identity_resource_id, to: managed_identity_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: managed_identity_resource_id = "a"
        becomes: managed_identity_id = "a"
      quiet:
        config: managed_identity_id = "a"

  - id: 5.0.0/lb_nat_rule/enable_floating_ip
    title: enable_floating_ip is renamed to floating_ip_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_lb_nat_rule, azurerm_lb_rule]
    introduced: 5.0.0
    edit:
      - move: { from: enable_floating_ip, to: floating_ip_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_floating_ip = true
        becomes: floating_ip_enabled = true
      quiet:
        config: floating_ip_enabled = true

  - id: 5.0.0/lb_nat_rule/enable_tcp_reset
    title: enable_tcp_reset is renamed to tcp_reset_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_lb_nat_rule, azurerm_lb_outbound_rule, azurerm_lb_rule]
    introduced: 5.0.0
    edit:
      - move: { from: enable_tcp_reset, to: tcp_reset_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_tcp_reset = true
        becomes: tcp_reset_enabled = true
      quiet:
        config: tcp_reset_enabled = true

  - id: 5.0.0/linux_virtual_machine_scale_set/automatic_os_upgrade_policy.disable_automatic_rollback
    title: automatic_os_upgrade_policy.disable_automatic_rollback gives way to its opposite, automatic_rollback_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set]
    introduced: 5.0.0
    edit:
      - move:
          from: automatic_os_upgrade_policy.disable_automatic_rollback
          to: automatic_os_upgrade_policy.automatic_rollback_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          automatic_os_upgrade_policy {
            disable_automatic_rollback = true
          }
        becomes: automatic_rollback_enabled = false
      quiet:
        config: |
          automatic_os_upgrade_policy {
            automatic_rollback_enabled = false
          }

  - id: 5.0.0/linux_virtual_machine_scale_set/automatic_os_upgrade_policy.enable_automatic_os_upgrade
    title: automatic_os_upgrade_policy.enable_automatic_os_upgrade is renamed to automatic_os_upgrade_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set]
    introduced: 5.0.0
    edit:
      - move:
          from: automatic_os_upgrade_policy.enable_automatic_os_upgrade
          to: automatic_os_upgrade_policy.automatic_os_upgrade_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          automatic_os_upgrade_policy {
            enable_automatic_os_upgrade = true
          }
        becomes: automatic_os_upgrade_enabled = true
      quiet:
        config: |
          automatic_os_upgrade_policy {
            automatic_os_upgrade_enabled = true
          }

  - id: 5.0.0/linux_virtual_machine_scale_set/data_disk.ultra_ssd_disk_iops_read_write
    title: data_disk.ultra_ssd_disk_iops_read_write is renamed to disk_iops_read_write
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - move: { from: data_disk.ultra_ssd_disk_iops_read_write, to: data_disk.disk_iops_read_write }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          data_disk {
            ultra_ssd_disk_iops_read_write = 1
          }
        becomes: disk_iops_read_write = 1
      quiet:
        config: |
          data_disk {
            disk_iops_read_write = 1
          }

  - id: 5.0.0/linux_virtual_machine_scale_set/data_disk.ultra_ssd_disk_mbps_read_write
    title: data_disk.ultra_ssd_disk_mbps_read_write is renamed to disk_mbps_read_write
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - move: { from: data_disk.ultra_ssd_disk_mbps_read_write, to: data_disk.disk_mbps_read_write }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          data_disk {
            ultra_ssd_disk_mbps_read_write = 1
          }
        becomes: disk_mbps_read_write = 1
      quiet:
        config: |
          data_disk {
            disk_mbps_read_write = 1
          }

  - id: 5.0.0/orchestrated_virtual_machine_scale_set/os_profile.windows_configuration.enable_automatic_updates
    title: os_profile.windows_configuration.enable_automatic_updates is renamed to automatic_updates_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_orchestrated_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - move:
          from: os_profile.windows_configuration.enable_automatic_updates
          to: os_profile.windows_configuration.automatic_updates_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          os_profile {
            windows_configuration {
              enable_automatic_updates = true
            }
          }
        becomes: automatic_updates_enabled = true
      quiet:
        config: |
          os_profile {
            windows_configuration {
              automatic_updates_enabled = true
            }
          }

  - id: 5.0.0/linux_virtual_machine_scale_set/network_interface.enable_accelerated_networking
    title: network_interface.enable_accelerated_networking is renamed to accelerated_networking_enabled
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - move:
          from: network_interface.enable_accelerated_networking
          to: network_interface.accelerated_networking_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          network_interface {
            enable_accelerated_networking = true
          }
        becomes: accelerated_networking_enabled = true
      quiet:
        config: |
          network_interface {
            accelerated_networking_enabled = true
          }

  - id: 5.0.0/linux_virtual_machine_scale_set/network_interface.enable_ip_forwarding
    title: network_interface.enable_ip_forwarding is renamed to ip_forwarding_enabled
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - move: { from: network_interface.enable_ip_forwarding, to: network_interface.ip_forwarding_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          network_interface {
            enable_ip_forwarding = true
          }
        becomes: ip_forwarding_enabled = true
      quiet:
        config: |
          network_interface {
            ip_forwarding_enabled = true
          }

  - id: 5.0.0/windows_virtual_machine/enable_automatic_updates
    title: enable_automatic_updates is renamed to automatic_updates_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_windows_virtual_machine, azurerm_windows_virtual_machine_scale_set]
    introduced: 5.0.0
    edit:
      - move: { from: enable_automatic_updates, to: automatic_updates_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_automatic_updates = true
        becomes: automatic_updates_enabled = true
      quiet:
        config: automatic_updates_enabled = true

  - id: 5.0.0/log_analytics_linked_storage_account/workspace_resource_id
    title: workspace_resource_id is renamed to workspace_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_linked_storage_account
    introduced: 5.0.0
    edit:
      - move: { from: workspace_resource_id, to: workspace_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: workspace_resource_id = "a"
        becomes: workspace_id = "a"
      quiet:
        config: workspace_id = "a"

  - id: 5.0.0/mssql_database/threat_detection_policy.email_account_admins
    title: threat_detection_policy.email_account_admins gives way to email_account_admins_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_database
    introduced: 5.0.0
    edit:
      - move:
          from: threat_detection_policy.email_account_admins
          to: threat_detection_policy.email_account_admins_enabled
          as: lower(value) == "enabled"
          reads: 'value ? "Enabled" : "Disabled"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          threat_detection_policy {
            email_account_admins = "Enabled"
          }
        becomes: email_account_admins_enabled = true
      quiet:
        config: |
          threat_detection_policy {
            email_account_admins_enabled = true
          }

  - id: 5.0.0/mssql_database_extended_auditing_policy/storage_endpoint
    title: storage_endpoint is renamed to blob_storage_endpoint
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_mssql_database_extended_auditing_policy, azurerm_mssql_server_extended_auditing_policy]
    introduced: 5.0.0
    edit:
      - move: { from: storage_endpoint, to: blob_storage_endpoint }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: storage_endpoint = "a"
        becomes: blob_storage_endpoint = "a"
      quiet:
        config: blob_storage_endpoint = "a"

  - id: 5.0.0/mssql_server_security_alert_policy/email_account_admins
    title: email_account_admins is renamed to email_account_admins_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_server_security_alert_policy
    introduced: 5.0.0
    edit:
      - move: { from: email_account_admins, to: email_account_admins_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: email_account_admins = true
        becomes: email_account_admins_enabled = true
      quiet:
        config: email_account_admins_enabled = true

  - id: 5.0.0/netapp_volume/export_policy_rule.protocols_enabled
    title: export_policy_rule.protocols_enabled is renamed to protocol
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_netapp_volume
    introduced: 5.0.0
    edit:
      - move: { from: export_policy_rule.protocols_enabled, to: export_policy_rule.protocol }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          export_policy_rule {
            protocols_enabled = ["a"]
          }
        becomes: protocol = ["a"]
      quiet:
        config: |
          export_policy_rule {
            protocol = ["a"]
          }

  - id: 5.0.0/network_watcher_flow_log/network_security_group_id
    title: network_security_group_id is renamed to target_resource_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_watcher_flow_log
    introduced: 5.0.0
    edit:
      - move: { from: network_security_group_id, to: target_resource_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: network_security_group_id = "a"
        becomes: target_resource_id = "a"
      quiet:
        config: target_resource_id = "a"

  - id: 5.0.0/private_link_service/enable_proxy_protocol
    title: enable_proxy_protocol is renamed to proxy_protocol_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_private_link_service
    introduced: 5.0.0
    edit:
      - move: { from: enable_proxy_protocol, to: proxy_protocol_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_proxy_protocol = true
        becomes: proxy_protocol_enabled = true
      quiet:
        config: proxy_protocol_enabled = true

  - id: 5.0.0/virtual_network_gateway/enable_bgp
    title: enable_bgp is renamed to bgp_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_virtual_network_gateway, azurerm_virtual_network_gateway_connection]
    introduced: 5.0.0
    edit:
      - move: { from: enable_bgp, to: bgp_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_bgp = true
        becomes: bgp_enabled = true
      quiet:
        config: bgp_enabled = true

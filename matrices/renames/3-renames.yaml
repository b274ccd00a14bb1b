# Arguments and blocks that azurerm 3.0 renames, moves or inverts.

formatVersion: 1
entries:
  - id: 3.0.0/api_management/security.enable_triple_des_ciphers
    title: security.enable_triple_des_ciphers is renamed to triple_des_ciphers_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 3.0.0
    edit:
      - move: { from: security.enable_triple_des_ciphers, to: security.triple_des_ciphers_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          security {
            enable_triple_des_ciphers = true
          }
        becomes: triple_des_ciphers_enabled = true
      quiet:
        config: |
          security {
            triple_des_ciphers_enabled = true
          }

  - id: 3.0.0/api_management_custom_domain/proxy
    title: proxy is renamed to gateway
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_custom_domain
    introduced: 3.0.0
    edit:
      - move: { from: proxy, to: gateway }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: proxy {}
        becomes: gateway {
      quiet:
        config: gateway {}

  - id: 3.0.0/app_service_environment/user_whitelisted_ip_ranges
    title: user_whitelisted_ip_ranges is renamed to allowed_user_ip_cidrs
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_app_service_environment
    introduced: 3.0.0
    edit:
      - move: { from: user_whitelisted_ip_ranges, to: allowed_user_ip_cidrs }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: user_whitelisted_ip_ranges = ["a"]
        becomes: allowed_user_ip_cidrs = ["a"]
      quiet:
        config: allowed_user_ip_cidrs = ["a"]

  - id: 3.0.0/batch_pool/start_task.environment
    title: start_task.environment is renamed to common_environment_properties
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_batch_pool
    introduced: 3.0.0
    edit:
      - move: { from: start_task.environment, to: start_task.common_environment_properties }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          start_task {
            environment = { a = "b" }
          }
        becomes: common_environment_properties = { a = "b" }
      quiet:
        config: |
          start_task {
            common_environment_properties = { a = "b" }
          }

  - id: 3.0.0/batch_pool/start_task.max_task_retry_count
    title: start_task.max_task_retry_count is renamed to task_retry_maximum
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_batch_pool
    introduced: 3.0.0
    edit:
      - move: { from: start_task.max_task_retry_count, to: start_task.task_retry_maximum }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          start_task {
            max_task_retry_count = 1
          }
        becomes: task_retry_maximum = 1
      quiet:
        config: |
          start_task {
            task_retry_maximum = 1
          }

  - id: 3.0.0/cognitive_account/outbound_network_access_restrited
    title: outbound_network_access_restrited is renamed to outbound_network_access_restricted
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cognitive_account
    introduced: 3.0.0
    edit:
      - move: { from: outbound_network_access_restrited, to: outbound_network_access_restricted }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: outbound_network_access_restrited = true
        becomes: outbound_network_access_restricted = true
      quiet:
        config: outbound_network_access_restricted = true

  - id: 3.0.0/firewall_policy/identity.user_assigned_identity_ids
    title: identity.user_assigned_identity_ids is renamed to identity_ids
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_firewall_policy, azurerm_mssql_server]
    introduced: 3.0.0
    edit:
      - move: { from: identity.user_assigned_identity_ids, to: identity.identity_ids }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          identity {
            user_assigned_identity_ids = ["a"]
          }
        becomes: identity_ids = ["a"]
      quiet:
        config: |
          identity {
            identity_ids = ["a"]
          }

  - id: 3.0.0/iot_security_device_group/allow_rule.connection_to_ip_not_allowed
    title: allow_rule.connection_to_ip_not_allowed is renamed to connection_to_ips_not_allowed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_iot_security_device_group
    introduced: 3.0.0
    edit:
      - move: { from: allow_rule.connection_to_ip_not_allowed, to: allow_rule.connection_to_ips_not_allowed }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          allow_rule {
            connection_to_ip_not_allowed = ["a"]
          }
        becomes: connection_to_ips_not_allowed = ["a"]
      quiet:
        config: |
          allow_rule {
            connection_to_ips_not_allowed = ["a"]
          }

  - id: 3.0.0/iot_security_device_group/allow_rule.local_user_not_allowed
    title: allow_rule.local_user_not_allowed is renamed to local_users_not_allowed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_iot_security_device_group
    introduced: 3.0.0
    edit:
      - move: { from: allow_rule.local_user_not_allowed, to: allow_rule.local_users_not_allowed }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          allow_rule {
            local_user_not_allowed = ["a"]
          }
        becomes: local_users_not_allowed = ["a"]
      quiet:
        config: |
          allow_rule {
            local_users_not_allowed = ["a"]
          }

  - id: 3.0.0/iot_security_device_group/allow_rule.process_not_allowed
    title: allow_rule.process_not_allowed is renamed to processes_not_allowed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_iot_security_device_group
    introduced: 3.0.0
    edit:
      - move: { from: allow_rule.process_not_allowed, to: allow_rule.processes_not_allowed }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          allow_rule {
            process_not_allowed = ["a"]
          }
        becomes: processes_not_allowed = ["a"]
      quiet:
        config: |
          allow_rule {
            processes_not_allowed = ["a"]
          }

  - id: 3.0.0/kusto_cluster/enable_auto_stop
    title: enable_auto_stop is renamed to auto_stop_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 3.0.0
    edit:
      - move: { from: enable_auto_stop, to: auto_stop_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_auto_stop = true
        becomes: auto_stop_enabled = true
      quiet:
        config: auto_stop_enabled = true

  - id: 3.0.0/kusto_cluster/enable_disk_encryption
    title: enable_disk_encryption is renamed to disk_encryption_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 3.0.0
    edit:
      - move: { from: enable_disk_encryption, to: disk_encryption_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_disk_encryption = true
        becomes: disk_encryption_enabled = true
      quiet:
        config: disk_encryption_enabled = true

  - id: 3.0.0/kusto_cluster/enable_purge
    title: enable_purge is renamed to purge_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 3.0.0
    edit:
      - move: { from: enable_purge, to: purge_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_purge = true
        becomes: purge_enabled = true
      quiet:
        config: purge_enabled = true

  - id: 3.0.0/kusto_cluster/enable_streaming_ingest
    title: enable_streaming_ingest is renamed to streaming_ingestion_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 3.0.0
    edit:
      - move: { from: enable_streaming_ingest, to: streaming_ingestion_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_streaming_ingest = true
        becomes: streaming_ingestion_enabled = true
      quiet:
        config: streaming_ingestion_enabled = true

  - id: 3.0.0/lb_rule/backend_address_pool_id
    title: backend_address_pool_id gives way to the list backend_address_pool_ids
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_lb_rule
    introduced: 3.0.0
    edit:
      - move:
          from: backend_address_pool_id
          to: backend_address_pool_ids
          as: '[value]'
          asNullable: compact([value])
          reads: try(value[0], "")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: backend_address_pool_id = "a"
        becomes: backend_address_pool_ids = ["a"]
      quiet:
        config: backend_address_pool_ids = ["a"]

  - id: 3.0.0/linux_virtual_machine_scale_set/data_disk.disk_iops_read_write
    title: data_disk.disk_iops_read_write is renamed to ultra_ssd_disk_iops_read_write
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 3.0.0
    fixed: 4.81.0
    edit:
      - move: { from: data_disk.disk_iops_read_write, to: data_disk.ultra_ssd_disk_iops_read_write }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          data_disk {
            disk_iops_read_write = 1
          }
        becomes: ultra_ssd_disk_iops_read_write = 1
      quiet:
        config: |
          data_disk {
            ultra_ssd_disk_iops_read_write = 1
          }

  - id: 3.0.0/linux_virtual_machine_scale_set/data_disk.disk_mbps_read_write
    title: data_disk.disk_mbps_read_write is renamed to ultra_ssd_disk_mbps_read_write
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 3.0.0
    fixed: 4.81.0
    edit:
      - move: { from: data_disk.disk_mbps_read_write, to: data_disk.ultra_ssd_disk_mbps_read_write }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          data_disk {
            disk_mbps_read_write = 1
          }
        becomes: ultra_ssd_disk_mbps_read_write = 1
      quiet:
        config: |
          data_disk {
            ultra_ssd_disk_mbps_read_write = 1
          }

  - id: 3.0.0/log_analytics_linked_service/resource_id
    title: resource_id is renamed to read_access_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_linked_service
    introduced: 3.0.0
    edit:
      - move: { from: resource_id, to: read_access_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: resource_id = "a"
        becomes: read_access_id = "a"
      quiet:
        config: read_access_id = "a"

  - id: 3.0.0/managed_disk/zones
    title: zones gives way to zone
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_managed_disk, azurerm_dedicated_host_group]
    introduced: 3.0.0
    edit:
      - move: { from: zones, to: zone, as: 'try(value[0], null)', reads: 'compact([value])' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: zones = ["1"]
        becomes: zone =
      quiet:
        config: zone = "1"

  - id: 3.0.0/management_group/group_id
    title: group_id is renamed to name
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_management_group, data.azurerm_management_group]
    introduced: 3.0.0
    edit:
      - move: { from: group_id, to: name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: group_id = "a"
        becomes: name = "a"
      quiet:
        config: name = "a"

  - id: 3.0.0/data.policy_definition/management_group_id
    title: management_group_id is renamed to management_group_name
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_policy_definition
    introduced: 3.0.0
    edit:
      - move: { from: management_group_id, to: management_group_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: management_group_id = "a"
        becomes: management_group_name = "a"
      quiet:
        config: management_group_name = "a"

  - id: 3.0.0/mariadb_server/ssl_enforcement
    title: ssl_enforcement gives way to ssl_enforcement_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_mariadb_server, azurerm_mysql_server, azurerm_postgresql_server]
    introduced: 3.0.0
    edit:
      - move:
          from: ssl_enforcement
          to: ssl_enforcement_enabled
          as: lower(value) == "enabled"
          reads: 'value ? "Enabled" : "Disabled"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: ssl_enforcement = "Enabled"
        becomes: ssl_enforcement_enabled = true
      quiet:
        config: ssl_enforcement_enabled = true

  - id: 3.0.0/mariadb_server/storage_profile
    title: The arguments of the storage_profile block move to the top
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_mariadb_server, azurerm_mysql_server, azurerm_postgresql_server]
    introduced: 3.0.0
    edit:
      - move: { from: storage_profile.storage_mb, to: storage_mb }
      - move: { from: storage_profile.backup_retention_days, to: backup_retention_days }
      - move:
          from: storage_profile.auto_grow
          to: auto_grow_enabled
          as: lower(value) == "enabled"
          reads: 'value ? "Enabled" : "Disabled"'
      - move:
          from: storage_profile.geo_redundant_backup
          to: geo_redundant_backup_enabled
          as: lower(value) == "enabled"
          reads: 'value ? "Enabled" : "Disabled"'
      - remove: { path: storage_profile }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          storage_profile {
            storage_mb = 1
          }
        becomes: storage_mb = 1
      quiet:
        config: storage_mb = 1

  - id: 3.0.0/network_connection_monitor/endpoint.virtual_machine_id
    title: endpoint.virtual_machine_id is renamed to target_resource_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_connection_monitor
    introduced: 3.0.0
    edit:
      - move: { from: endpoint.virtual_machine_id, to: endpoint.target_resource_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          endpoint {
            virtual_machine_id = "a"
          }
        becomes: target_resource_id = "a"
      quiet:
        config: |
          endpoint {
            target_resource_id = "a"
          }

  - id: 3.0.0/sentinel_alert_rule_ms_security_incident/text_whitelist
    title: text_whitelist is renamed to display_name_filter
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_alert_rule_ms_security_incident
    introduced: 3.0.0
    edit:
      - move: { from: text_whitelist, to: display_name_filter }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: text_whitelist = ["a"]
        becomes: display_name_filter = ["a"]
      quiet:
        config: display_name_filter = ["a"]

  - id: 3.0.0/sentinel_alert_rule_scheduled/incident_configuration.grouping.group_by
    title: incident_configuration.grouping.group_by is renamed to group_by_entities
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_alert_rule_scheduled
    introduced: 3.0.0
    edit:
      - move:
          from: incident_configuration.grouping.group_by
          to: incident_configuration.grouping.group_by_entities
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          incident_configuration {
            grouping {
              group_by = ["a"]
            }
          }
        becomes: group_by_entities = ["a"]
      quiet:
        config: |
          incident_configuration {
            grouping {
              group_by_entities = ["a"]
            }
          }

  - id: 3.0.0/synapse_workspace_key/cusomter_managed_key_name
    title: cusomter_managed_key_name is renamed to customer_managed_key_name
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_synapse_workspace_key
    introduced: 3.0.0
    edit:
      - move: { from: cusomter_managed_key_name, to: customer_managed_key_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: cusomter_managed_key_name = "a"
        becomes: customer_managed_key_name = "a"
      quiet:
        config: customer_managed_key_name = "a"

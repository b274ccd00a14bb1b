# Arguments and blocks that azurerm 4.0 renames, moves or inverts.

formatVersion: 1
entries:
  - id: 4.0.0/analysis_services_server/enable_power_bi_service
    title: enable_power_bi_service is renamed to power_bi_service_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_analysis_services_server
    introduced: 4.0.0
    edit:
      - move: { from: enable_power_bi_service, to: power_bi_service_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_power_bi_service = true
        becomes: power_bi_service_enabled = true
      quiet:
        config: power_bi_service_enabled = true

  - id: 4.0.0/automation_software_update_configuration/linux.classification_included
    title: linux.classification_included gives way to the list classifications_included
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_automation_software_update_configuration
    introduced: 4.0.0
    edit:
      - move:
          from: linux.classification_included
          to: linux.classifications_included
          as: '[value]'
          asNullable: compact([value])
          reads: try(value[0], "")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          linux {
            classification_included = "a"
          }
        becomes: classifications_included = ["a"]
      quiet:
        config: |
          linux {
            classifications_included = ["a"]
          }

  - id: 4.0.0/bot_channels_registration/isolated_network_enabled
    title: isolated_network_enabled gives way to its opposite, public_network_access_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_bot_channels_registration
    introduced: 4.0.0
    edit:
      - move:
          from: isolated_network_enabled
          to: public_network_access_enabled
          as: '!value'
          reads: '!value'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: isolated_network_enabled = true
        becomes: public_network_access_enabled = false
      quiet:
        config: public_network_access_enabled = false

  - id: 4.0.0/cdn_frontdoor_origin/health_probes_enabled
    title: health_probes_enabled is renamed to enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_origin
    introduced: 4.0.0
    edit:
      - move: { from: health_probes_enabled, to: enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: health_probes_enabled = true
        becomes: enabled = true
      quiet:
        config: enabled = true

  - id: 4.0.0/container_app_job/secrets
    title: secrets is renamed to secret
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_app_job
    introduced: 4.0.0
    edit:
      - move: { from: secrets, to: secret }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: secrets {}
        becomes: secret {
      quiet:
        config: secret {}

  - id: 4.0.0/container_app_job/registries
    title: registries is renamed to registry
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_app_job
    introduced: 4.0.0
    edit:
      - move: { from: registries, to: registry }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: registries {}
        becomes: registry {
      quiet:
        config: registry {}

  - id: 4.0.0/cosmosdb_sql_container/partition_key_path
    title: partition_key_path gives way to the list partition_key_paths
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cosmosdb_sql_container
    introduced: 4.0.0
    edit:
      - move:
          from: partition_key_path
          to: partition_key_paths
          as: '[value]'
          asNullable: compact([value])
          reads: try(value[0], "")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: partition_key_path = "a"
        becomes: partition_key_paths = ["a"]
      quiet:
        config: partition_key_paths = ["a"]

  - id: 4.0.0/data_protection_backup_policy_blob_storage/retention_duration
    title: retention_duration is renamed to operational_default_retention_duration
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_protection_backup_policy_blob_storage
    introduced: 4.0.0
    edit:
      - move: { from: retention_duration, to: operational_default_retention_duration }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: retention_duration = "a"
        becomes: operational_default_retention_duration = "a"
      quiet:
        config: operational_default_retention_duration = "a"

  - id: 4.0.0/linux_virtual_machine_scale_set/terminate_notification
    title: terminate_notification is renamed to termination_notification
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set]
    introduced: 4.0.0
    edit:
      - move: { from: terminate_notification, to: termination_notification }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: terminate_notification {}
        becomes: termination_notification {
      quiet:
        config: termination_notification {}

  - id: 4.0.0/linux_virtual_machine_scale_set/scale_in_policy
    title: scale_in_policy moves to scale_in.rule
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set]
    introduced: 4.0.0
    edit:
      - move: { from: scale_in_policy, to: scale_in.rule }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: scale_in_policy = "OldestVM"
        becomes: rule = "OldestVM"
      quiet:
        config: |
          scale_in {
            rule = "OldestVM"
          }

  - id: 4.0.0/management_group_policy_remediation/policy_definition_id
    title: policy_definition_id is renamed to policy_definition_reference_id
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_management_group_policy_remediation
      - azurerm_resource_group_policy_remediation
      - azurerm_resource_policy_remediation
      - azurerm_subscription_policy_remediation
    introduced: 4.0.0
    edit:
      - move: { from: policy_definition_id, to: policy_definition_reference_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: policy_definition_id = "a"
        becomes: policy_definition_reference_id = "a"
      quiet:
        config: policy_definition_reference_id = "a"

  - id: 4.0.0/network_interface/enable_accelerated_networking
    title: enable_accelerated_networking is renamed to accelerated_networking_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_interface
    introduced: 4.0.0
    edit:
      - move: { from: enable_accelerated_networking, to: accelerated_networking_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_accelerated_networking = true
        becomes: accelerated_networking_enabled = true
      quiet:
        config: accelerated_networking_enabled = true

  - id: 4.0.0/network_interface/enable_ip_forwarding
    title: enable_ip_forwarding is renamed to ip_forwarding_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_interface
    introduced: 4.0.0
    edit:
      - move: { from: enable_ip_forwarding, to: ip_forwarding_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_ip_forwarding = true
        becomes: ip_forwarding_enabled = true
      quiet:
        config: ip_forwarding_enabled = true

  - id: 4.0.0/servicebus_queue/enable_batched_operations
    title: enable_batched_operations is renamed to batched_operations_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_servicebus_queue, azurerm_servicebus_subscription, azurerm_servicebus_topic]
    introduced: 4.0.0
    edit:
      - move: { from: enable_batched_operations, to: batched_operations_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_batched_operations = true
        becomes: batched_operations_enabled = true
      quiet:
        config: batched_operations_enabled = true

  - id: 4.0.0/servicebus_queue/enable_express
    title: enable_express is renamed to express_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_servicebus_queue, azurerm_servicebus_topic]
    introduced: 4.0.0
    edit:
      - move: { from: enable_express, to: express_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_express = true
        becomes: express_enabled = true
      quiet:
        config: express_enabled = true

  - id: 4.0.0/servicebus_queue/enable_partitioning
    title: enable_partitioning is renamed to partitioning_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_servicebus_queue, azurerm_servicebus_topic]
    introduced: 4.0.0
    edit:
      - move: { from: enable_partitioning, to: partitioning_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/4.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: enable_partitioning = true
        becomes: partitioning_enabled = true
      quiet:
        config: partitioning_enabled = true

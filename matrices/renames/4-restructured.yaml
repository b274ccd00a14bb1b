# Arguments that azurerm 4.x restructures or starts to require, where more than a name changes.

formatVersion: 1
entries:
  - id: 4.0.0/api_management/policy
    title: policy moves to a resource of its own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management
    introduced: 4.0.0
    when: written.policy
    manual: >-
      Move what policy holds to an azurerm_api_management_policy with api_management_id = {address}.id, and import it
      by the service's id.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/apimanagement/api_management_resource.go
    examples:
      fires:
        config: |
          policy {
            xml_link = "https://example.com/policy.xml"
          }
      quiet:
        config: name = "example"

  - id: 4.0.0/api_management_api/soap_pass_through
    title: soap_pass_through gives way to api_type
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_api_management_api
    introduced: 4.0.0
    edit:
      - move:
          from: soap_pass_through
          to: api_type
          as: 'value ? "soap" : "http"'
          reads: value == "soap"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/apimanagement/api_management_api_resource.go
    examples:
      fires:
        config: soap_pass_through = true
        becomes: api_type = "soap"
      quiet:
        config: api_type = "soap"

  - id: 4.0.0/bot_channel_web_chat/site_names
    title: site_names gives way to site blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_bot_channel_web_chat
    introduced: 4.0.0
    edit:
      - toBlocks: { from: site_names, to: site, argument: name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/bot/bot_channel_web_chat_resource.go
    examples:
      fires:
        config: site_names = ["a"]
        becomes: site { name = "a" }
      quiet:
        config: |
          site {
            name = "a"
          }

  - id: 4.0.0/dns_zone/soa_record.host_name
    title: soa_record.host_name can no longer be set, and Azure decides it
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_dns_zone
    introduced: 4.0.0
    edit:
      - remove: { path: soa_record.host_name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/dns/dns_zone_resource.go
    examples:
      fires:
        config: |
          soa_record {
            email = "example.com"
            host_name = "ns1-03.azure-dns.com."
          }
        becomes: soa_record { email = "example.com" }
      quiet:
        config: |
          soa_record {
            email = "example.com"
          }

  - id: 4.0.0/image/storage_type
    title: Each disk needs storage_type, and a value that differs from Azure's replaces the image
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_image
    introduced: 4.0.0
    variants:
      - each: os_disk
        when: '!written.os_disk.storage_type'
      - each: data_disk
        when: '!written.data_disk.storage_type'
    manual: >-
      Set storage_type in each disk of {address} to the storageAccountType that az image show prints for it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/compute/image_resource.go
    examples:
      fires:
        config: |
          os_disk {
            os_type = "Linux"
          }
      quiet:
        config: |
          os_disk {
            storage_type = "Standard_LRS"
          }

  - id: 4.0.0/managed_application/parameters
    title: parameters gives way to the JSON in parameter_values
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_managed_application
    introduced: 4.0.0
    edit:
      - move:
          from: parameters
          to: parameter_values
          as: 'jsonencode({ for key, item in value : key => { value = tostring(item) } })'
    when: written.parameters
    editIf: '!written.parameter_values'
    manual: 'Merge parameters into parameter_values in {address}, each as "NAME": { "value": VALUE }.'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/managedapplications/managed_application_resource.go
    examples:
      fires:
        config: parameters = var.parameters
        rest: variable "parameters" { default = { a = "b" } }
        becomes: 'parameter_values = jsonencode({ for key, item in var.parameters : key => { value = tostring(item) } })'
      quiet:
        config: name = "example"

  - id: 4.0.0/maps_account/location
    title: location loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_maps_account
    introduced: 4.0.0
    edit:
      - default: { path: location, value: global }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/maps/maps_account_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: location = "global"
      quiet:
        config: location = "global"

  - id: 4.0.0/monitor_aad_diagnostic_setting/log
    title: log blocks become enabled_log blocks, and disabled ones go
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_aad_diagnostic_setting
    introduced: 4.0.0
    edit:
      - keepIf: { path: log, condition: 'coalesce(config.log.enabled, true)' }
      - remove: { path: log.enabled, reads: 'true' }
      - move: { from: log, to: enabled_log }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/monitor/monitor_aad_diagnostic_setting_resource.go
    examples:
      fires:
        config: |
          log {
            category = "AuditLogs"
            enabled = true
          }
        becomes: enabled_log { category = "AuditLogs" }
      quiet:
        config: |
          enabled_log {
            category = "AuditLogs"
          }

  - id: 4.0.0/monitor_action_group/event_hub_receiver.event_hub_id
    title: event_hub_id gives way to the subscription, namespace and name of the event hub
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_action_group
    introduced: 4.0.0
    each: event_hub_receiver
    when: written.event_hub_receiver.event_hub_id
    edit:
      - set:
          path: event_hub_receiver.subscription_id
          to: split("/", config.event_hub_receiver.event_hub_id)[2]
      - set:
          path: event_hub_receiver.event_hub_namespace
          to: split("/", config.event_hub_receiver.event_hub_id)[8]
      - set:
          path: event_hub_receiver.event_hub_name
          to: split("/", config.event_hub_receiver.event_hub_id)[10]
      - remove: { path: event_hub_receiver.event_hub_id }
    editIf: '!written.event_hub_receiver.event_hub_name'
    manual: Replace event_hub_id in {address} with subscription_id, event_hub_namespace and event_hub_name.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/monitor/monitor_action_group_resource.go
    examples:
      fires:
        config: |
          event_hub_receiver {
            event_hub_id = "/subscriptions/s/resourceGroups/g/providers/Microsoft.EventHub/namespaces/n/eventhubs/e"
          }
        becomes: subscription_id = "s" event_hub_namespace = "n" event_hub_name = "e"
      quiet:
        config: |
          event_hub_receiver {
            event_hub_name = "e"
          }

  - id: 4.0.0/sentinel_alert_rule_scheduled/incident_configuration
    title: incident_configuration is renamed to incident, with shorter names inside
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_alert_rule_scheduled
    introduced: 4.0.0
    edit:
      - move: { from: incident_configuration, to: incident }
      - move: { from: incident.create_incident, to: incident.create_incident_enabled }
      - move: { from: incident.grouping.group_by_entities, to: incident.grouping.by_entities }
      - move: { from: incident.grouping.group_by_alert_details, to: incident.grouping.by_alert_details }
      - move:
          from: incident.grouping.group_by_custom_details
          to: incident.grouping.by_custom_details
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/sentinel/sentinel_alert_rule_scheduled_resource.go
    examples:
      fires:
        config: |
          incident_configuration {
            create_incident = true
            grouping {
              group_by_entities = ["Host"]
            }
          }
        becomes: incident { create_incident_enabled = true grouping { by_entities = ["Host"] } }
      quiet:
        config: name = "example"

  - id: 4.0.0/synapse_spark_pool/spark_version
    title: spark_version loses its default of 2.4, which Azure has retired
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_synapse_spark_pool
    introduced: 4.0.0
    when: '!written.spark_version'
    manual: Set spark_version in {address} to a supported release of Spark, and test its jobs on that release.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/synapse/synapse_spark_pool_resource.go
    examples:
      fires:
        config: name = "example"
      quiet:
        config: spark_version = "3.4"

  - id: 4.0.0/vpn_gateway_nat_rule/address_space_mappings
    title: The lists of address spaces give way to external_mapping and internal_mapping blocks
    detail: Before 3.9.0 the lists were sets, so their written order need not be the deployed one.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_vpn_gateway_nat_rule
    introduced: 4.0.0
    when: written.external_address_space_mappings || written.internal_address_space_mappings
    edit:
      - toBlocks: { from: external_address_space_mappings, to: external_mapping, argument: address_space }
      - toBlocks: { from: internal_address_space_mappings, to: internal_mapping, argument: address_space }
    variants:
      - from: '>= 3.9.0'
      - from: < 3.9.0
        editIf: >-
          length(flatten([config.external_address_space_mappings])) == 1 &&
          length(flatten([config.internal_address_space_mappings])) == 1
    manual: >-
      Write one external_mapping or internal_mapping block in {address} for each address space, in the order that
      Azure has.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/vpn_gateway_nat_rule_resource.go
    examples:
      fires:
        config: external_address_space_mappings = ["10.0.0.0/24"]
        becomes: external_mapping { address_space = "10.0.0.0/24" }
      quiet:
        config: name = "example"

  - id: 4.0.0/web_application_firewall_policy/disabled_rules
    title: disabled_rules gives way to rule blocks, which are disabled by default
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_web_application_firewall_policy
    introduced: 4.0.0
    edit:
      - toBlocks:
          from: managed_rules.managed_rule_set.rule_group_override.disabled_rules
          to: managed_rules.managed_rule_set.rule_group_override.rule
          argument: id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/network/web_application_firewall_policy_resource.go
    examples:
      fires:
        config: |
          managed_rules {
            managed_rule_set {
              rule_group_override {
                disabled_rules = ["920300"]
              }
            }
          }
        becomes: rule { id = "920300" }
      quiet:
        config: |
          managed_rules {
            managed_rule_set {
              rule_group_override {
                rule {
                  id = "920300"
                }
              }
            }
          }

  - id: 4.40.0/logic_app_standard/site_config.ip_restriction
    title: ip_restriction and scm_ip_restriction can be written only as blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_logic_app_standard
    introduced: 4.40.0
    edit:
      - toDynamic: { path: site_config.ip_restriction }
      - toDynamic: { path: site_config.scm_ip_restriction }
    manual: Write one ip_restriction or scm_ip_restriction block on {address} for each rule.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.40.0/internal/services/logic/logic_app_standard_resource.go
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

  - id: 4.0.0/cognitive_deployment/scale
    title: scale is renamed to sku, and its type to name
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cognitive_deployment
    introduced: 4.0.0
    edit:
      - move: { from: scale, to: sku }
      - move: { from: sku.type, to: sku.name }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/cognitive/cognitive_deployment_resource.go
    examples:
      fires:
        config: |
          scale {
            type = "Standard"
          }
        becomes: sku { name = "Standard" }
      quiet:
        config: |
          sku {
            name = "Standard"
          }

  - id: 4.0.0/linux_virtual_machine_scale_set/gallery_applications
    title: gallery_applications is renamed to gallery_application, with other names inside
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_windows_virtual_machine_scale_set
    introduced: 4.0.0
    edit:
      - move: { from: gallery_applications, to: gallery_application }
      - move: { from: gallery_application.package_reference_id, to: gallery_application.version_id }
      - move:
          from: gallery_application.configuration_reference_blob_uri
          to: gallery_application.configuration_blob_uri
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go
    examples:
      fires:
        config: |
          gallery_applications {
            package_reference_id = "id"
          }
        becomes: gallery_application { version_id = "id" }
      quiet:
        config: name = "example"

  - id: 4.0.0/monitor_data_collection_rule/data_sources.syslog.streams
    title: syslog.streams loses its default and must be written
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_data_collection_rule
    introduced: 4.0.0
    edit:
      - default: { path: data_sources.syslog.streams, value: [Microsoft-Syslog] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/monitor/monitor_data_collection_rule_resource.go
    examples:
      fires:
        config: |
          data_sources {
            syslog {
              name = "a"
            }
          }
        becomes: streams = ["Microsoft-Syslog"]
      quiet:
        config: |
          data_sources {
            syslog {
              streams = ["Microsoft-Syslog"]
            }
          }

  - id: 4.0.0/dashboard_grafana/grafana_major_version
    title: grafana_major_version must be written, and a value that differs from Azure's can replace the instance
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_dashboard_grafana
    introduced: 4.0.0
    edit:
      - fromState: { path: grafana_major_version, otherwise: review }
    manual: Set grafana_major_version in {address} to the version that az grafana show prints.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/dashboard/dashboard_grafana_resource.go
    examples:
      fires:
        config: name = "example"
        state: { grafana_major_version: '10' }
        becomes: grafana_major_version = "10"
      quiet:
        config: grafana_major_version = "10"

  - id: 4.0.0/automation_software_update_configuration/operating_system
    title: operating_system is removed, and follows from the linux or windows block
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_automation_software_update_configuration
    introduced: 4.0.0
    edit:
      - remove: { path: operating_system }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/automation/automation_software_update_configuration_resource.go
    examples:
      fires:
        config: operating_system = "Linux"
      quiet:
        config: name = "example"

  - id: 4.0.0/sentinel_alert_rule_nrt/event_grouping
    title: event_grouping must be written, where Azure chose SingleAlert
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sentinel_alert_rule_nrt
    introduced: 4.0.0
    edit:
      - addBlock: { path: event_grouping }
      - default: { path: event_grouping.aggregation_method, value: SingleAlert }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/sentinel/sentinel_alert_rule_nrt_resource.go
    examples:
      fires:
        config: name = "example"
        state: { event_grouping: [{ aggregation_method: AlertPerResult }] }
        becomes: event_grouping { aggregation_method = "AlertPerResult" }
      quiet:
        config: |
          event_grouping {
            aggregation_method = "SingleAlert"
          }

  - id: 4.0.0/kusto_cluster/language_extensions
    title: language_extensions becomes blocks that also name an image
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kusto_cluster
    introduced: 4.0.0
    when: >-
      known(config.language_extensions) && filled(config.language_extensions) && config.language_extensions != true
    manual: >-
      Write one language_extensions block in {address} for each language. R has the name and image R. PYTHON has the
      image Python3_6_5, and PYTHON_3.10.8 has the name PYTHON and the image Python3_10_8.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/kusto/kusto_cluster_resource.go
    examples:
      fires:
        config: language_extensions = ["R"]
      quiet:
        config: |
          language_extensions {
            name = "R"
            image = "R"
          }

  - id: 4.0.0/linux_web_app/slow_request.path
    title: A slow_request trigger can no longer have a path
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_web_app
      - azurerm_linux_web_app_slot
      - azurerm_windows_web_app
      - azurerm_windows_web_app_slot
    introduced: 4.0.0
    when: written.site_config.auto_heal_setting.trigger.slow_request.path
    edit:
      - remove: { path: site_config.auto_heal_setting.trigger.slow_request.path }
    editIf: '!filled(config.site_config.auto_heal_setting.trigger.slow_request.path)'
    manual: >-
      Rename the slow_request block of {address} to slow_request_with_path. The plan then updates the app in place.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/appservice/helpers/auto_heal.go
    examples:
      fires:
        config: |
          site_config {
            auto_heal_setting {
              trigger {
                slow_request {
                  path = "/api"
                }
              }
            }
          }
      quiet:
        config: |
          site_config {
            auto_heal_setting {
              trigger {
                slow_request {
                  count = 1
                }
              }
            }
          }

  - id: 4.0.0/linux_web_app/docker_image
    title: The image and tag give way to docker_image_name and docker_registry_url
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_linux_web_app
      - azurerm_linux_web_app_slot
      - azurerm_windows_web_app
      - azurerm_windows_web_app_slot
    introduced: 4.0.0
    variants:
      - resource:
          - azurerm_linux_web_app
          - azurerm_linux_web_app_slot
        when: written.site_config.application_stack.docker_image
      - resource:
          - azurerm_windows_web_app
          - azurerm_windows_web_app_slot
        when: written.site_config.application_stack.docker_container_name
    manual: >-
      In application_stack of {address}, write the image as docker_image_name = "NAME:TAG" and its registry as
      docker_registry_url. Move the DOCKER_REGISTRY_SERVER_ settings out of app_settings, to docker_registry_url,
      docker_registry_username and docker_registry_password.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/appservice/linux_web_app_resource.go
    examples:
      fires:
        config: |
          site_config {
            application_stack {
              docker_image = "nginx"
            }
          }
      quiet:
        config: |
          site_config {
            application_stack {
              docker_image_name = "nginx:latest"
            }
          }

  - id: 4.0.0/synapse_workspace/aad_admin
    title: aad_admin and sql_aad_admin move to resources of their own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_synapse_workspace
    introduced: 4.0.0
    when: written.aad_admin || written.sql_aad_admin
    manual: >-
      Move aad_admin of {address} to an azurerm_synapse_workspace_aad_admin, and sql_aad_admin to an
      azurerm_synapse_workspace_sql_aad_admin, and import them.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/synapse/synapse_workspace_resource.go
    examples:
      fires:
        config: |
          aad_admin {
            login = "admin"
          }
      quiet:
        config: name = "example"

# Values that azurerm 3.0 accepts in one spelling only.

formatVersion: 1
entries:
  - id: 3.0.0/analysis_services_server/spellings
    title: querypool_connection_mode must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_analysis_services_server
    introduced: 3.0.0
    edit:
      - map: { path: querypool_connection_mode, spellings: [All, ReadOnly] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: querypool_connection_mode = "all"
        becomes: querypool_connection_mode = "All"
      quiet:
        config: querypool_connection_mode = "All"

  - id: 3.0.0/app_service/spellings
    title: Several values must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_app_service, azurerm_app_service_slot]
    introduced: 3.0.0
    edit:
      - map: { path: site_config.dotnet_framework_version, spellings: [v2.0, v4.0, v5.0, v6.0] }
      - map: { path: site_config.java_container, spellings: [JAVA, JETTY, TOMCAT] }
      - map: { path: site_config.managed_pipeline_mode, spellings: [Classic, Integrated] }
      - map: { path: site_config.remote_debugging_version, spellings: [VS2017, VS2019] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          site_config {
            dotnet_framework_version = "V2.0"
          }
        becomes: dotnet_framework_version = "v2.0"
      quiet:
        config: |
          site_config {
            dotnet_framework_version = "v2.0"
          }

  - id: 3.0.0/app_service_certificate_order/spellings
    title: product_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_app_service_certificate_order
    introduced: 3.0.0
    edit:
      - map: { path: product_type, spellings: [Standard, WildCard] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: product_type = "standard"
        becomes: product_type = "Standard"
      quiet:
        config: product_type = "Standard"

  - id: 3.0.0/automation_runbook/spellings
    title: runbook_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_automation_runbook
    introduced: 3.0.0
    edit:
      - map:
          path: runbook_type
          spellings: [Graph, GraphPowerShell, GraphPowerShellWorkflow, PowerShell, PowerShellWorkflow, Script]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: runbook_type = "graph"
        becomes: runbook_type = "Graph"
      quiet:
        config: runbook_type = "Graph"

  - id: 3.0.0/automation_schedule/spellings
    title: frequency must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_automation_schedule
    introduced: 3.0.0
    edit:
      - map: { path: frequency, spellings: [Day, Hour, Month, OneTime, Week] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: frequency = "day"
        becomes: frequency = "Day"
      quiet:
        config: frequency = "Day"

  - id: 3.0.0/backup_policy_file_share/spellings
    title: weeks must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_backup_policy_file_share
    introduced: 3.0.0
    edit:
      - map: { path: retention_monthly.weeks, spellings: [First, Second, Third, Fourth, Last] }
      - map: { path: retention_yearly.weeks, spellings: [First, Second, Third, Fourth, Last] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          retention_monthly {
            weeks = ["first"]
          }
        becomes: weeks = ["First"]
      quiet:
        config: |
          retention_monthly {
            weeks = ["First"]
          }

  - id: 3.0.0/backup_policy_vm/spellings
    title: frequency and weeks must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_backup_policy_vm
    introduced: 3.0.0
    edit:
      - map: { path: backup.frequency, spellings: [Daily, Weekly] }
      - map: { path: retention_monthly.weeks, spellings: [First, Second, Third, Fourth, Last] }
      - map: { path: retention_yearly.weeks, spellings: [First, Second, Third, Fourth, Last] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          backup {
            frequency = "daily"
          }
        becomes: frequency = "Daily"
      quiet:
        config: |
          backup {
            frequency = "Daily"
          }

  - id: 3.0.0/cdn_endpoint/spellings
    title: action and optimization_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_endpoint
    introduced: 3.0.0
    edit:
      - map: { path: geo_filter.action, spellings: [Allow, Block] }
      - map:
          path: optimization_type
          spellings:
            [
              DynamicSiteAcceleration,
              GeneralMediaStreaming,
              GeneralWebDelivery,
              LargeFileDownload,
              VideoOnDemandMediaStreaming,
            ]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          geo_filter {
            action = "allow"
          }
        becomes: action = "Allow"
      quiet:
        config: |
          geo_filter {
            action = "Allow"
          }

  - id: 3.0.0/cdn_profile/spellings
    title: sku must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_profile
    introduced: 3.0.0
    edit:
      - map:
          path: sku
          spellings: [Standard_Akamai, Standard_ChinaCdn, Standard_Verizon, Standard_Microsoft, Premium_Verizon]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku = "standard_akamai"
        becomes: sku = "Standard_Akamai"
      quiet:
        config: sku = "Standard_Akamai"

  - id: 3.0.0/container_group/spellings
    title: ip_address_type, os_type and restart_policy must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_container_group
    introduced: 3.0.0
    edit:
      - map: { path: ip_address_type, spellings: [Public, Private, None] }
      - map: { path: os_type, spellings: [Windows, Linux] }
      - map: { path: restart_policy, spellings: [Always, Never, OnFailure] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: ip_address_type = "public"
        becomes: ip_address_type = "Public"
      quiet:
        config: ip_address_type = "Public"

  - id: 3.0.0/dns_caa_record/spellings
    title: tag must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_dns_caa_record
    introduced: 3.0.0
    edit:
      - map: { path: record.tag, spellings: [issue, issuewild, iodef] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          record {
            tag = "ISSUE"
          }
        becomes: tag = "issue"
      quiet:
        config: |
          record {
            tag = "issue"
          }

  - id: 3.0.0/eventhub/spellings
    title: encoding must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_eventhub
    introduced: 3.0.0
    edit:
      - map: { path: capture_description.encoding, spellings: [Avro, AvroDeflate] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          capture_description {
            encoding = "avro"
          }
        becomes: encoding = "Avro"
      quiet:
        config: |
          capture_description {
            encoding = "Avro"
          }

  - id: 3.0.0/eventhub_namespace/spellings
    title: sku must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventhub_namespace, azurerm_servicebus_namespace]
    introduced: 3.0.0
    edit:
      - map: { path: sku, spellings: [Basic, Standard, Premium] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku = "basic"
        becomes: sku = "Basic"
      quiet:
        config: sku = "Basic"

  - id: 3.0.0/express_route_circuit/spellings
    title: family and tier must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_express_route_circuit
    introduced: 3.0.0
    edit:
      - map: { path: sku.family, spellings: [MeteredData, UnlimitedData] }
      - map: { path: sku.tier, spellings: [Basic, Local, Standard, Premium] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          sku {
            family = "metereddata"
          }
        becomes: family = "MeteredData"
      quiet:
        config: |
          sku {
            family = "MeteredData"
          }

  - id: 3.0.0/function_app/spellings
    title: dotnet_framework_version must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_function_app, azurerm_function_app_slot]
    introduced: 3.0.0
    edit:
      - map: { path: site_config.dotnet_framework_version, spellings: [v4.0, v5.0, v6.0] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          site_config {
            dotnet_framework_version = "V4.0"
          }
        becomes: dotnet_framework_version = "v4.0"
      quiet:
        config: |
          site_config {
            dotnet_framework_version = "v4.0"
          }

  - id: 3.0.0/hdinsight_hadoop_cluster/spellings
    title: tier must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_hdinsight_hadoop_cluster
      - azurerm_hdinsight_hbase_cluster
      - azurerm_hdinsight_interactive_query_cluster
      - azurerm_hdinsight_kafka_cluster
      - azurerm_hdinsight_spark_cluster
    introduced: 3.0.0
    edit:
      - map: { path: tier, spellings: [Standard, Premium] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: tier = "standard"
        becomes: tier = "Standard"
      quiet:
        config: tier = "Standard"

  - id: 3.0.0/image/spellings
    title: caching, os_state and os_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_image
    introduced: 3.0.0
    edit:
      - map: { path: data_disk.caching, spellings: [None, ReadOnly, ReadWrite] }
      - map: { path: os_disk.caching, spellings: [None, ReadOnly, ReadWrite] }
      - map: { path: os_disk.os_state, spellings: [Generalized, Specialized] }
      - map: { path: os_disk.os_type, spellings: [Linux, Windows] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          data_disk {
            caching = "none"
          }
        becomes: caching = "None"
      quiet:
        config: |
          data_disk {
            caching = "None"
          }

  - id: 3.0.0/iotcentral_application/spellings
    title: sku must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_iotcentral_application
    introduced: 3.0.0
    edit:
      - map: { path: sku, spellings: [F1, S1, ST1, ST2] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku = "f1"
        becomes: sku = "F1"
      quiet:
        config: sku = "F1"

  - id: 3.0.0/key_vault_certificate/spellings
    title: key_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_key_vault_certificate
    introduced: 3.0.0
    edit:
      - map:
          path: certificate_policy.key_properties.key_type
          spellings: [EC, EC-HSM, RSA, RSA-HSM, oct]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          certificate_policy {
            key_properties {
              key_type = "ec"
            }
          }
        becomes: key_type = "EC"
      quiet:
        config: |
          certificate_policy {
            key_properties {
              key_type = "EC"
            }
          }

  - id: 3.0.0/lb_nat_pool/spellings
    title: protocol must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_lb_nat_pool, azurerm_lb_nat_rule, azurerm_lb_rule]
    introduced: 3.0.0
    edit:
      - map: { path: protocol, spellings: [All, Tcp, Udp] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: protocol = "all"
        becomes: protocol = "All"
      quiet:
        config: protocol = "All"

  - id: 3.0.0/lb_probe/spellings
    title: protocol must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_lb_probe
    introduced: 3.0.0
    edit:
      - map: { path: protocol, spellings: [Http, Https, Tcp] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: protocol = "http"
        becomes: protocol = "Http"
      quiet:
        config: protocol = "Http"

  - id: 3.0.0/log_analytics_datasource_windows_event/spellings
    title: event_types must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_log_analytics_datasource_windows_event
    introduced: 3.0.0
    edit:
      - map: { path: event_types, spellings: [Error, Warning, Information] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: event_types = ["error"]
        becomes: event_types = ["Error"]
      quiet:
        config: event_types = ["Error"]

  - id: 3.0.0/logic_app_integration_account_batch_configuration/spellings
    title: frequency must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_logic_app_integration_account_batch_configuration
    introduced: 3.0.0
    edit:
      - map:
          path: release_criteria.recurrence.frequency
          spellings: [Second, Minute, Hour, Day, Week, Month, Year]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          release_criteria {
            recurrence {
              frequency = "second"
            }
          }
        becomes: frequency = "Second"
      quiet:
        config: |
          release_criteria {
            recurrence {
              frequency = "Second"
            }
          }

  - id: 3.0.0/logic_app_standard/spellings
    title: type and dotnet_framework_version must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_logic_app_standard
    introduced: 3.0.0
    edit:
      - map:
          path: connection_string.type
          spellings:
            [
              ApiHub,
              Custom,
              DocDb,
              EventHub,
              MySql,
              NotificationHub,
              PostgreSQL,
              RedisCache,
              ServiceBus,
              SQLAzure,
              SQLServer,
            ]
      - map: { path: site_config.dotnet_framework_version, spellings: [v4.0, v5.0, v6.0] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          connection_string {
            type = "apihub"
          }
        becomes: type = "ApiHub"
      quiet:
        config: |
          connection_string {
            type = "ApiHub"
          }

  - id: 3.0.0/machine_learning_workspace/spellings
    title: sku_name must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_machine_learning_workspace
    introduced: 3.0.0
    edit:
      - map: { path: sku_name, spellings: [Basic] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku_name = "basic"
        becomes: sku_name = "Basic"
      quiet:
        config: sku_name = "Basic"

  - id: 3.0.0/managed_disk/spellings
    title: os_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_managed_disk
    introduced: 3.0.0
    edit:
      - map: { path: os_type, spellings: [Windows, Linux] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: os_type = "windows"
        becomes: os_type = "Windows"
      quiet:
        config: os_type = "Windows"

  - id: 3.0.0/media_services_account/spellings
    title: default_action and storage_authentication_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_media_services_account
    introduced: 3.0.0
    edit:
      - map: { path: key_delivery_access_control.default_action, spellings: [Deny, Allow] }
      - map: { path: storage_authentication_type, spellings: [System, ManagedIdentity] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          key_delivery_access_control {
            default_action = "deny"
          }
        becomes: default_action = "Deny"
      quiet:
        config: |
          key_delivery_access_control {
            default_action = "Deny"
          }

  - id: 3.0.0/monitor_autoscale_setting/spellings
    title: Several values must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_monitor_autoscale_setting
    introduced: 3.0.0
    edit:
      - map:
          path: profile.recurrence.days
          spellings: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
      - map:
          path: profile.rule.metric_trigger.operator
          spellings: [Equals, GreaterThan, GreaterThanOrEqual, LessThan, LessThanOrEqual, NotEquals]
      - map: { path: profile.rule.metric_trigger.statistic, spellings: [Average, Max, Min, Sum] }
      - map:
          path: profile.rule.metric_trigger.time_aggregation
          spellings: [Average, Count, Maximum, Minimum, Total, Last]
      - map: { path: profile.rule.scale_action.direction, spellings: [Decrease, Increase] }
      - map:
          path: profile.rule.scale_action.type
          spellings: [ChangeCount, ExactCount, PercentChangeCount, ServiceAllowedNextValue]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          profile {
            recurrence {
              days = ["monday"]
            }
          }
        becomes: days = ["Monday"]
      quiet:
        config: |
          profile {
            recurrence {
              days = ["Monday"]
            }
          }

  - id: 3.0.0/mssql_database/spellings
    title: disabled_alerts, email_account_admins and state must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_database
    introduced: 3.0.0
    edit:
      - map:
          path: threat_detection_policy.disabled_alerts
          spellings: [Sql_Injection, Sql_Injection_Vulnerability, Access_Anomaly]
      - map: { path: threat_detection_policy.email_account_admins, spellings: [Disabled, Enabled] }
      - map: { path: threat_detection_policy.state, spellings: [Disabled, Enabled, New] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          threat_detection_policy {
            disabled_alerts = ["sql_injection"]
          }
        becomes: disabled_alerts = ["Sql_Injection"]
      quiet:
        config: |
          threat_detection_policy {
            disabled_alerts = ["Sql_Injection"]
          }

  - id: 3.0.0/mssql_elasticpool/spellings
    title: family, name and tier must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_elasticpool
    introduced: 3.0.0
    edit:
      - map: { path: sku.family, spellings: [Gen4, Gen5, Fsv2, DC] }
      - map:
          path: sku.name
          spellings: [BasicPool, StandardPool, PremiumPool, GP_Gen4, GP_Gen5, GP_Fsv2, GP_DC, BC_Gen4, BC_Gen5, BC_DC]
      - map: { path: sku.tier, spellings: [Basic, Standard, Premium, GeneralPurpose, BusinessCritical] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          sku {
            family = "gen4"
          }
        becomes: family = "Gen4"
      quiet:
        config: |
          sku {
            family = "Gen4"
          }

  - id: 3.0.0/mssql_server_security_alert_policy/spellings
    title: state must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_server_security_alert_policy
    introduced: 3.0.0
    edit:
      - map: { path: state, spellings: [Disabled, Enabled, New] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: state = "disabled"
        becomes: state = "Disabled"
      quiet:
        config: state = "Disabled"

  - id: 3.0.0/network_interface/spellings
    title: private_ip_address_allocation must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_interface
    introduced: 3.0.0
    edit:
      - map: { path: ip_configuration.private_ip_address_allocation, spellings: [Dynamic, Static] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          ip_configuration {
            private_ip_address_allocation = "dynamic"
          }
        becomes: private_ip_address_allocation = "Dynamic"
      quiet:
        config: |
          ip_configuration {
            private_ip_address_allocation = "Dynamic"
          }

  - id: 3.0.0/network_security_rule/spellings
    title: access, direction and protocol must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_network_security_rule
    introduced: 3.0.0
    edit:
      - map: { path: access, spellings: [Allow, Deny] }
      - map: { path: direction, spellings: [Inbound, Outbound] }
      - map: { path: protocol, spellings: [Tcp, Udp, Icmp, Ah, Esp] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: access = "allow"
        becomes: access = "Allow"
      quiet:
        config: access = "Allow"

  - id: 3.0.0/notification_hub_namespace/spellings
    title: namespace_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_notification_hub_namespace
    introduced: 3.0.0
    edit:
      - map: { path: namespace_type, spellings: [Messaging, NotificationHub] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: namespace_type = "messaging"
        becomes: namespace_type = "Messaging"
      quiet:
        config: namespace_type = "Messaging"

  - id: 3.0.0/policy_definition/spellings
    title: policy_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_policy_definition
    introduced: 3.0.0
    edit:
      - map: { path: policy_type, spellings: [BuiltIn, Custom, NotSpecified, Static] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: policy_type = "builtin"
        becomes: policy_type = "BuiltIn"
      quiet:
        config: policy_type = "BuiltIn"

  - id: 3.0.0/public_ip_prefix/spellings
    title: ip_version must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_public_ip_prefix
    introduced: 3.0.0
    edit:
      - map: { path: ip_version, spellings: [IPv4, IPv6] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: ip_version = "ipv4"
        becomes: ip_version = "IPv4"
      quiet:
        config: ip_version = "IPv4"

  - id: 3.0.0/recovery_services_vault/spellings
    title: sku must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_recovery_services_vault
    introduced: 3.0.0
    edit:
      - map: { path: sku, spellings: [RS0, Standard] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku = "rs0"
        becomes: sku = "RS0"
      quiet:
        config: sku = "RS0"

  - id: 3.0.0/redis_linked_server/spellings
    title: server_role must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_redis_linked_server
    introduced: 3.0.0
    edit:
      - map: { path: server_role, spellings: [Primary, Secondary] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: server_role = "primary"
        becomes: server_role = "Primary"
      quiet:
        config: server_role = "Primary"

  - id: 3.0.0/route/spellings
    title: next_hop_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_route
    introduced: 3.0.0
    edit:
      - map:
          path: next_hop_type
          spellings: [VirtualNetworkGateway, VnetLocal, Internet, VirtualAppliance, None]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: next_hop_type = "virtualnetworkgateway"
        becomes: next_hop_type = "VirtualNetworkGateway"
      quiet:
        config: next_hop_type = "VirtualNetworkGateway"

  - id: 3.0.0/security_center_automation/spellings
    title: operator and property_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_security_center_automation
    introduced: 3.0.0
    edit:
      - map:
          path: source.rule_set.rule.operator
          spellings:
            [
              Contains,
              EndsWith,
              Equals,
              GreaterThan,
              GreaterThanOrEqualTo,
              LesserThan,
              LesserThanOrEqualTo,
              NotEquals,
              StartsWith,
            ]
      - map: { path: source.rule_set.rule.property_type, spellings: [Integer, String, Boolean, Number] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          source {
            rule_set {
              rule {
                operator = "contains"
              }
            }
          }
        becomes: operator = "Contains"
      quiet:
        config: |
          source {
            rule_set {
              rule {
                operator = "Contains"
              }
            }
          }

  - id: 3.0.0/servicebus_subscription_rule/spellings
    title: filter_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_subscription_rule
    introduced: 3.0.0
    edit:
      - map: { path: filter_type, spellings: [SqlFilter, CorrelationFilter] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: filter_type = "sqlfilter"
        becomes: filter_type = "SqlFilter"
      quiet:
        config: filter_type = "SqlFilter"

  - id: 3.0.0/servicebus_topic/spellings
    title: status must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_servicebus_topic
    introduced: 3.0.0
    edit:
      - map: { path: status, spellings: [Active, Disabled] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: status = "active"
        becomes: status = "Active"
      quiet:
        config: status = "Active"

  - id: 3.0.0/snapshot/spellings
    title: create_option must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_snapshot
    introduced: 3.0.0
    edit:
      - map: { path: create_option, spellings: [Copy, Import] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: create_option = "copy"
        becomes: create_option = "Copy"
      quiet:
        config: create_option = "Copy"

  - id: 3.0.0/sql_database/spellings
    title: Several values must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_database
    introduced: 3.0.0
    edit:
      - map:
          path: create_mode
          spellings:
            [
              Copy,
              Default,
              NonReadableSecondary,
              OnlineSecondary,
              PointInTimeRestore,
              Recovery,
              Restore,
              RestoreLongTermRetentionBackup,
            ]
      - map:
          path: edition
          spellings:
            [
              Basic,
              Business,
              BusinessCritical,
              DataWarehouse,
              Free,
              GeneralPurpose,
              Hyperscale,
              Premium,
              PremiumRS,
              Standard,
              Stretch,
              System,
              System2,
              Web,
            ]
      - map: { path: import.authentication_type, spellings: [ADPassword, SQL] }
      - map: { path: import.operation_mode, spellings: [Import] }
      - map: { path: import.storage_key_type, spellings: [StorageAccessKey, SharedAccessKey] }
      - map:
          path: threat_detection_policy.disabled_alerts
          spellings: [Sql_Injection, Sql_Injection_Vulnerability, Access_Anomaly]
      - map: { path: threat_detection_policy.email_account_admins, spellings: [Disabled, Enabled] }
      - map: { path: threat_detection_policy.state, spellings: [Disabled, Enabled, New] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: create_mode = "copy"
        becomes: create_mode = "Copy"
      quiet:
        config: create_mode = "Copy"

  - id: 3.0.0/sql_managed_instance/spellings
    title: license_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_managed_instance
    introduced: 3.0.0
    edit:
      - map: { path: license_type, spellings: [LicenseIncluded, BasePrice] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: license_type = "licenseincluded"
        becomes: license_type = "LicenseIncluded"
      quiet:
        config: license_type = "LicenseIncluded"

  - id: 3.0.0/sql_server/spellings
    title: disabled_alerts and state must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_sql_server
    introduced: 3.0.0
    edit:
      - map:
          path: threat_detection_policy.disabled_alerts
          spellings: [Sql_Injection, Sql_Injection_Vulnerability, Access_Anomaly, Data_Exfiltration, Unsafe_Action]
      - map: { path: threat_detection_policy.state, spellings: [Disabled, Enabled, New] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          threat_detection_policy {
            disabled_alerts = ["sql_injection"]
          }
        becomes: disabled_alerts = ["Sql_Injection"]
      quiet:
        config: |
          threat_detection_policy {
            disabled_alerts = ["Sql_Injection"]
          }

  - id: 3.0.0/synapse_sql_pool_security_alert_policy/spellings
    title: policy_state must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_synapse_sql_pool_security_alert_policy
      - azurerm_synapse_workspace_security_alert_policy
    introduced: 3.0.0
    edit:
      - map: { path: policy_state, spellings: [Disabled, Enabled, New] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: policy_state = "disabled"
        becomes: policy_state = "Disabled"
      quiet:
        config: policy_state = "Disabled"

  - id: 3.0.0/template_deployment/spellings
    title: deployment_mode must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_template_deployment
    introduced: 3.0.0
    edit:
      - map: { path: deployment_mode, spellings: [Complete, Incremental] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: deployment_mode = "complete"
        becomes: deployment_mode = "Complete"
      quiet:
        config: deployment_mode = "Complete"

  - id: 3.0.0/traffic_manager_profile/spellings
    title: protocol and profile_status must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_traffic_manager_profile
    introduced: 3.0.0
    edit:
      - map: { path: monitor_config.protocol, spellings: [HTTP, HTTPS, TCP] }
      - map: { path: profile_status, spellings: [Enabled, Disabled] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          monitor_config {
            protocol = "http"
          }
        becomes: protocol = "HTTP"
      quiet:
        config: |
          monitor_config {
            protocol = "HTTP"
          }

  - id: 3.0.0/virtual_machine/spellings
    title: license_type, managed_disk_type and os_type must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_machine
    introduced: 3.0.0
    edit:
      - map: { path: license_type, spellings: [Windows_Client, Windows_Server] }
      - map:
          path: storage_data_disk.managed_disk_type
          spellings: [Premium_LRS, Standard_LRS, StandardSSD_LRS, UltraSSD_LRS]
      - map: { path: storage_os_disk.os_type, spellings: [Linux, Windows] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: license_type = "windows_client"
        becomes: license_type = "Windows_Client"
      quiet:
        config: license_type = "Windows_Client"

  - id: 3.0.0/virtual_machine_data_disk_attachment/spellings
    title: caching and create_option must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_machine_data_disk_attachment
    introduced: 3.0.0
    edit:
      - map: { path: caching, spellings: [None, ReadOnly, ReadWrite] }
      - map: { path: create_option, spellings: [Attach, Empty] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: caching = "none"
        becomes: caching = "None"
      quiet:
        config: caching = "None"

  - id: 3.0.0/virtual_machine_scale_set/spellings
    title: Several values must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_machine_scale_set
    introduced: 3.0.0
    edit:
      - map: { path: license_type, spellings: [Windows_Client, Windows_Server] }
      - map: { path: priority, spellings: [Low, Regular] }
      - map:
          path: storage_profile_data_disk.managed_disk_type
          spellings: [Premium_LRS, Standard_LRS, StandardSSD_LRS]
      - map:
          path: storage_profile_os_disk.managed_disk_type
          spellings: [Premium_LRS, Standard_LRS, StandardSSD_LRS]
      - map: { path: upgrade_policy_mode, spellings: [Automatic, Manual, Rolling] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: license_type = "windows_client"
        becomes: license_type = "Windows_Client"
      quiet:
        config: license_type = "Windows_Client"

  - id: 3.0.0/virtual_network_gateway/spellings
    title: Several values must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_network_gateway
    introduced: 3.0.0
    edit:
      - map:
          path: sku
          spellings:
            [
              Basic,
              Standard,
              HighPerformance,
              UltraPerformance,
              ErGw1AZ,
              ErGw2AZ,
              ErGw3AZ,
              VpnGw1,
              VpnGw2,
              VpnGw3,
              VpnGw4,
              VpnGw5,
              VpnGw1AZ,
              VpnGw2AZ,
              VpnGw3AZ,
              VpnGw4AZ,
              VpnGw5AZ,
            ]
      - map: { path: type, spellings: [ExpressRoute, Vpn] }
      - map: { path: vpn_client_configuration.vpn_client_protocols, spellings: [IkeV2, OpenVPN, SSTP] }
      - map: { path: vpn_type, spellings: [RouteBased, PolicyBased] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: sku = "standard"
        becomes: sku = "Standard"
      quiet:
        config: sku = "Standard"

  - id: 3.0.0/virtual_network_gateway_connection/spellings
    title: Several values must be written in Azure's own case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_network_gateway_connection
    introduced: 3.0.0
    edit:
      - map:
          path: ipsec_policy.dh_group
          spellings: [DHGroup1, DHGroup14, DHGroup2, DHGroup2048, DHGroup24, ECP256, ECP384, None]
      - map:
          path: ipsec_policy.ike_encryption
          spellings: [AES128, AES192, AES256, DES, DES3, GCMAES128, GCMAES256]
      - map:
          path: ipsec_policy.ike_integrity
          spellings: [GCMAES128, GCMAES256, MD5, SHA1, SHA256, SHA384]
      - map:
          path: ipsec_policy.ipsec_encryption
          spellings: [AES128, AES192, AES256, DES, DES3, GCMAES128, GCMAES192, GCMAES256, None]
      - map:
          path: ipsec_policy.ipsec_integrity
          spellings: [GCMAES128, GCMAES192, GCMAES256, MD5, SHA1, SHA256]
      - map:
          path: ipsec_policy.pfs_group
          spellings: [ECP256, ECP384, None, PFS1, PFS14, PFS2, PFS2048, PFS24, PFSMM]
      - map: { path: type, spellings: [ExpressRoute, IPsec, Vnet2Vnet] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          ipsec_policy {
            dh_group = "dhgroup1"
          }
        becomes: dh_group = "DHGroup1"
      quiet:
        config: |
          ipsec_policy {
            dh_group = "DHGroup1"
          }

  - id: 3.0.0/data_factory/identity.type
    title: The combined identity type needs a space after its comma
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_data_factory
    introduced: 3.0.0
    edit:
      - map: { path: identity.type, values: { 'SystemAssigned,UserAssigned': 'SystemAssigned, UserAssigned' } }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          identity {
            type = "SystemAssigned,UserAssigned"
          }
        becomes: type = "SystemAssigned, UserAssigned"
      quiet:
        config: |
          identity {
            type = "SystemAssigned"
          }

  - id: 3.0.0/machine_learning_compute_cluster/identity.type
    title: The combined identity type needs a space after its comma
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azurerm_machine_learning_compute_cluster
      - azurerm_machine_learning_compute_instance
      - azurerm_machine_learning_inference_cluster
      - azurerm_machine_learning_synapse_spark
    introduced: 3.0.0
    edit:
      - map: { path: identity.type, values: { 'SystemAssigned,UserAssigned': 'SystemAssigned, UserAssigned' } }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          identity {
            type = "SystemAssigned,UserAssigned"
          }
        becomes: type = "SystemAssigned, UserAssigned"
      quiet:
        config: |
          identity {
            type = "SystemAssigned"
          }

  - id: 3.0.0/mssql_database/storage_account_type
    title: The values of storage_account_type are respelled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mssql_database
    introduced: 3.0.0
    edit:
      - map: { path: storage_account_type, values: { GRS: Geo, LRS: Local, ZRS: Zone } }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/internal/services/mssql/mssql_database_resource.go
    examples:
      fires:
        config: storage_account_type = "LRS"
        becomes: storage_account_type = "Local"
      quiet:
        config: storage_account_type = "Local"

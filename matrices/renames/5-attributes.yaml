# Read-only attributes that azurerm 5.0 renames.

formatVersion: 1
entries:
  - id: 5.0.0/data.api_management/hostname_configuration.developer_portal.key_vault_id
    title: hostname_configuration.developer_portal.key_vault_id is now read as
      hostname_configuration.developer_portal.key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_api_management
    introduced: 5.0.0
    edit:
      - reads:
          path: hostname_configuration.developer_portal.key_vault_id
          to: hostname_configuration.developer_portal.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].developer_portal[0].key_vault_id
          }
        becomes: data.azurerm_api_management.example.hostname_configuration[0].developer_portal[0].key_vault_certificate_id
      quiet:
        config: name = "example"
        rest: >
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].developer_portal[0].key_vault_certificate_id
          }

  - id: 5.0.0/data.api_management/hostname_configuration.management.key_vault_id
    title: hostname_configuration.management.key_vault_id is now read as
      hostname_configuration.management.key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_api_management
    introduced: 5.0.0
    edit:
      - reads:
          path: hostname_configuration.management.key_vault_id
          to: hostname_configuration.management.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].management[0].key_vault_id
          }
        becomes: data.azurerm_api_management.example.hostname_configuration[0].management[0].key_vault_certificate_id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].management[0].key_vault_certificate_id
          }

  - id: 5.0.0/data.api_management/hostname_configuration.portal.key_vault_id
    title: hostname_configuration.portal.key_vault_id is now read as hostname_configuration.portal.key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_api_management
    introduced: 5.0.0
    edit:
      - reads:
          path: hostname_configuration.portal.key_vault_id
          to: hostname_configuration.portal.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].portal[0].key_vault_id
          }
        becomes: data.azurerm_api_management.example.hostname_configuration[0].portal[0].key_vault_certificate_id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].portal[0].key_vault_certificate_id
          }

  - id: 5.0.0/data.api_management/hostname_configuration.proxy.key_vault_id
    title: hostname_configuration.proxy.key_vault_id is now read as hostname_configuration.proxy.key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_api_management
    introduced: 5.0.0
    edit:
      - reads:
          path: hostname_configuration.proxy.key_vault_id
          to: hostname_configuration.proxy.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].proxy[0].key_vault_id
          }
        becomes: data.azurerm_api_management.example.hostname_configuration[0].proxy[0].key_vault_certificate_id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].proxy[0].key_vault_certificate_id
          }

  - id: 5.0.0/data.api_management/hostname_configuration.scm.key_vault_id
    title: hostname_configuration.scm.key_vault_id is now read as hostname_configuration.scm.key_vault_certificate_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_api_management
    introduced: 5.0.0
    edit:
      - reads:
          path: hostname_configuration.scm.key_vault_id
          to: hostname_configuration.scm.key_vault_certificate_id
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].scm[0].key_vault_id
          }
        becomes: data.azurerm_api_management.example.hostname_configuration[0].scm[0].key_vault_certificate_id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_api_management.example.hostname_configuration[0].scm[0].key_vault_certificate_id
          }

  - id: 5.0.0/data.cdn_frontdoor_custom_domain/tls.minimum_tls_version
    title: tls.minimum_tls_version is now read as tls.minimum_version
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_cdn_frontdoor_custom_domain
    introduced: 5.0.0
    edit:
      - reads: { path: tls.minimum_tls_version, to: tls.minimum_version }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cdn_frontdoor_custom_domain.example.tls[0].minimum_tls_version
          }
        becomes: data.azurerm_cdn_frontdoor_custom_domain.example.tls[0].minimum_version
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_cdn_frontdoor_custom_domain.example.tls[0].minimum_version
          }

  - id: 5.0.0/eventgrid_system_topic/metric_arm_resource_id
    title: metric_arm_resource_id is now read as metric_resource_id
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_eventgrid_system_topic, data.azurerm_eventgrid_system_topic]
    introduced: 5.0.0
    edit:
      - reads: { path: metric_arm_resource_id, to: metric_resource_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_eventgrid_system_topic.example.metric_arm_resource_id
          }
        becomes: azurerm_eventgrid_system_topic.example.metric_resource_id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_eventgrid_system_topic.example.metric_resource_id
          }

  - id: 5.0.0/data.eventgrid_system_topic/source_arm_resource_id
    title: source_arm_resource_id is now read as source_resource_id
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_eventgrid_system_topic
    introduced: 5.0.0
    edit:
      - reads: { path: source_arm_resource_id, to: source_resource_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_eventgrid_system_topic.example.source_arm_resource_id
          }
        becomes: data.azurerm_eventgrid_system_topic.example.source_resource_id
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_eventgrid_system_topic.example.source_resource_id
          }

  - id: 5.0.0/data.key_vault/enable_rbac_authorization
    title: enable_rbac_authorization is now read as rbac_authorization_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_key_vault
    introduced: 5.0.0
    edit:
      - reads: { path: enable_rbac_authorization, to: rbac_authorization_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_key_vault.example.enable_rbac_authorization
          }
        becomes: data.azurerm_key_vault.example.rbac_authorization_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_key_vault.example.rbac_authorization_enabled
          }

  - id: 5.0.0/data.lb_rule/enable_floating_ip
    title: enable_floating_ip is now read as floating_ip_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_lb_rule
    introduced: 5.0.0
    edit:
      - reads: { path: enable_floating_ip, to: floating_ip_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_lb_rule.example.enable_floating_ip
          }
        becomes: data.azurerm_lb_rule.example.floating_ip_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_lb_rule.example.floating_ip_enabled
          }

  - id: 5.0.0/data.lb_outbound_rule/enable_tcp_reset
    title: enable_tcp_reset is now read as tcp_reset_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [data.azurerm_lb_outbound_rule, data.azurerm_lb_rule]
    introduced: 5.0.0
    edit:
      - reads: { path: enable_tcp_reset, to: tcp_reset_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_lb_outbound_rule.example.enable_tcp_reset
          }
        becomes: data.azurerm_lb_outbound_rule.example.tcp_reset_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_lb_outbound_rule.example.tcp_reset_enabled
          }

  - id: 5.0.0/data.virtual_machine_scale_set/network_interface.enable_accelerated_networking
    title: network_interface.enable_accelerated_networking is now read as network_interface.accelerated_networking_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - reads:
          path: network_interface.enable_accelerated_networking
          to: network_interface.accelerated_networking_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_machine_scale_set.example.network_interface[0].enable_accelerated_networking
          }
        becomes: data.azurerm_virtual_machine_scale_set.example.network_interface[0].accelerated_networking_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_machine_scale_set.example.network_interface[0].accelerated_networking_enabled
          }

  - id: 5.0.0/data.virtual_machine_scale_set/network_interface.enable_ip_forwarding
    title: network_interface.enable_ip_forwarding is now read as network_interface.ip_forwarding_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_virtual_machine_scale_set
    introduced: 5.0.0
    edit:
      - reads: { path: network_interface.enable_ip_forwarding, to: network_interface.ip_forwarding_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_machine_scale_set.example.network_interface[0].enable_ip_forwarding
          }
        becomes: data.azurerm_virtual_machine_scale_set.example.network_interface[0].ip_forwarding_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_machine_scale_set.example.network_interface[0].ip_forwarding_enabled
          }

  - id: 5.0.0/mysql_flexible_server/public_network_access_enabled
    title: public_network_access_enabled gives way to public_network_access
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_mysql_flexible_server
    introduced: 5.0.0
    edit:
      - reads: { path: public_network_access_enabled, to: public_network_access, as: value == "Enabled" }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_mysql_flexible_server.example.public_network_access_enabled
          }
        becomes: azurerm_mysql_flexible_server.example.public_network_access
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_mysql_flexible_server.example.public_network_access
          }

  - id: 5.0.0/netapp_volume/mount_ip_addresses
    title: mount_ip_addresses gives way to mount_target
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_netapp_volume, data.azurerm_netapp_volume]
    introduced: 5.0.0
    edit:
      - reads: { path: mount_ip_addresses, to: mount_target, as: 'value[*].ip_address' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_netapp_volume.example.mount_ip_addresses
          }
        becomes: azurerm_netapp_volume.example.mount_target
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_netapp_volume.example.mount_target
          }

  - id: 5.0.0/data.private_link_service/enable_proxy_protocol
    title: enable_proxy_protocol is now read as proxy_protocol_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_private_link_service
    introduced: 5.0.0
    edit:
      - reads: { path: enable_proxy_protocol, to: proxy_protocol_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_private_link_service.example.enable_proxy_protocol
          }
        becomes: data.azurerm_private_link_service.example.proxy_protocol_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_private_link_service.example.proxy_protocol_enabled
          }

  - id: 5.0.0/data.servicebus_queue/enable_batched_operations
    title: enable_batched_operations is now read as batched_operations_enabled
    kind: change
    class: blocks
    effect: invalid
    resource:
      - data.azurerm_servicebus_queue
      - data.azurerm_servicebus_subscription
      - data.azurerm_servicebus_topic
    introduced: 5.0.0
    edit:
      - reads: { path: enable_batched_operations, to: batched_operations_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_servicebus_queue.example.enable_batched_operations
          }
        becomes: data.azurerm_servicebus_queue.example.batched_operations_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_servicebus_queue.example.batched_operations_enabled
          }

  - id: 5.0.0/data.servicebus_queue/enable_express
    title: enable_express is now read as express_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [data.azurerm_servicebus_queue, data.azurerm_servicebus_topic]
    introduced: 5.0.0
    edit:
      - reads: { path: enable_express, to: express_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_servicebus_queue.example.enable_express
          }
        becomes: data.azurerm_servicebus_queue.example.express_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_servicebus_queue.example.express_enabled
          }

  - id: 5.0.0/data.servicebus_queue/enable_partitioning
    title: enable_partitioning is now read as partitioning_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [data.azurerm_servicebus_queue, data.azurerm_servicebus_topic]
    introduced: 5.0.0
    edit:
      - reads: { path: enable_partitioning, to: partitioning_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_servicebus_queue.example.enable_partitioning
          }
        becomes: data.azurerm_servicebus_queue.example.partitioning_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_servicebus_queue.example.partitioning_enabled
          }

  - id: 5.0.0/data.subnet/service_endpoints
    title: service_endpoints gives way to service_endpoint
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_subnet
    introduced: 5.0.0
    edit:
      - reads: { path: service_endpoints, to: service_endpoint, as: 'value[*].service' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.service_endpoints
          }
        becomes: data.azurerm_subnet.example.service_endpoint
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_subnet.example.service_endpoint
          }

  - id: 5.0.0/data.virtual_network_gateway/enable_bgp
    title: enable_bgp is now read as bgp_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: [data.azurerm_virtual_network_gateway, data.azurerm_virtual_network_gateway_connection]
    introduced: 5.0.0
    edit:
      - reads: { path: enable_bgp, to: bgp_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_network_gateway.example.enable_bgp
          }
        becomes: data.azurerm_virtual_network_gateway.example.bgp_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_virtual_network_gateway.example.bgp_enabled
          }

# The actions and conditions of a Front Door rule, which azurerm 5.0 renames and regroups.

formatVersion: 1
entries:
  - id: 5.0.0/cdn_frontdoor_rule/actions.header_action
    title: The header actions are renamed to modify_request_header and modify_response_header
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_rule
    introduced: 5.0.0
    edit:
      - move: { from: actions.request_header_action, to: actions.modify_request_header }
      - move:
          from: actions.modify_request_header.header_action
          to: actions.modify_request_header.operator
      - move:
          from: actions.modify_request_header.value
          to: actions.modify_request_header.header_value
      - move: { from: actions.response_header_action, to: actions.modify_response_header }
      - move:
          from: actions.modify_response_header.header_action
          to: actions.modify_response_header.operator
      - move:
          from: actions.modify_response_header.value
          to: actions.modify_response_header.header_value
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/cdn/cdn_frontdoor_rule.go
    examples:
      fires:
        config: |
          actions {
            request_header_action {
              header_action = "Append"
              value = "a"
            }
          }
        becomes: modify_request_header { operator = "Append" header_value = "a" }
      quiet:
        config: name = "example"

  - id: 5.0.0/cdn_frontdoor_rule/actions.url_rewrite_action
    title: url_rewrite_action is renamed to url_rewrite
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_rule
    introduced: 5.0.0
    edit:
      - move: { from: actions.url_rewrite_action, to: actions.url_rewrite }
      - move: { from: actions.url_rewrite.destination, to: actions.url_rewrite.destination_path }
      - move:
          from: actions.url_rewrite.preserve_unmatched_path
          to: actions.url_rewrite.preserve_unmatched_path_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/cdn/cdn_frontdoor_rule.go
    examples:
      fires:
        config: |
          actions {
            url_rewrite_action {
              destination = "/a"
            }
          }
        becomes: url_rewrite { destination_path = "/a" }
      quiet:
        config: name = "example"

  - id: 5.0.0/cdn_frontdoor_rule/actions.url_redirect_action
    title: url_redirect_action is renamed to url_redirect, which refuses empty strings
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_rule
    introduced: 5.0.0
    edit:
      - move:
          from: actions.url_redirect_action.destination_hostname
          to: actions.url_redirect_action.destination_hostname
          as: value
          asNullable: 'value == "" ? null : value'
      - move:
          from: actions.url_redirect_action.destination_path
          to: actions.url_redirect_action.destination_path
          as: value
          asNullable: 'value == "" ? null : value'
      - move:
          from: actions.url_redirect_action.destination_fragment
          to: actions.url_redirect_action.destination_fragment
          as: value
          asNullable: 'value == "" ? null : value'
      - move:
          from: actions.url_redirect_action.query_string
          to: actions.url_redirect_action.query_string
          as: value
          asNullable: 'value == "" ? null : value'
      - move: { from: actions.url_redirect_action, to: actions.url_redirect }
      - move:
          from: actions.url_redirect.destination_hostname
          to: actions.url_redirect.destination_host_name
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/cdn/cdn_frontdoor_rule.go
    examples:
      fires:
        config: |
          actions {
            url_redirect_action {
              destination_hostname = ""
              destination_path = "/a"
            }
          }
        becomes: url_redirect { destination_path = "/a" }
      quiet:
        config: name = "example"

  - id: 5.0.0/cdn_frontdoor_rule/actions.route_configuration_override_action
    title: route_configuration_override_action becomes route_configuration_override, with caching and origin_group blocks
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_rule
    introduced: 5.0.0
    when: written.actions.route_configuration_override_action
    edit:
      - move:
          from: actions.route_configuration_override_action
          to: actions.route_configuration_override
      - move:
          from: actions.route_configuration_override.cache_behavior
          to: actions.route_configuration_override.caching.behaviour
      - move:
          from: actions.route_configuration_override.cache_duration
          to: actions.route_configuration_override.caching.duration
      - move:
          from: actions.route_configuration_override.compression_enabled
          to: actions.route_configuration_override.caching.compression_enabled
      - move:
          from: actions.route_configuration_override.query_string_caching_behavior
          to: actions.route_configuration_override.caching.query_string_behaviour
      - move:
          from: actions.route_configuration_override.query_string_parameters
          to: actions.route_configuration_override.caching.query_string_parameters
      - move:
          from: actions.route_configuration_override.cdn_frontdoor_origin_group_id
          to: actions.route_configuration_override.origin_group.cdn_frontdoor_origin_group_id
      - move:
          from: actions.route_configuration_override.forwarding_protocol
          to: actions.route_configuration_override.origin_group.forwarding_protocol
    editIf: >-
      (!written.actions.route_configuration_override_action.cdn_frontdoor_origin_group_id ||
      source.actions.route_configuration_override_action.cdn_frontdoor_origin_group_id != null ||
      filled(config.actions.route_configuration_override_action.cdn_frontdoor_origin_group_id)) &&
      !(config.actions.route_configuration_override_action.cache_behavior == "Disabled" &&
      filled(config.actions.route_configuration_override_action.compression_enabled))
    manual: >-
      Rewrite route_configuration_override_action in {address} as route_configuration_override. Write origin_group
      only where there is an origin group, and leave compression_enabled out where caching is disabled.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/cdn/cdn_frontdoor_rule.go
    examples:
      fires:
        config: |
          actions {
            route_configuration_override_action {
              cache_behavior = "Disabled"
            }
          }
        becomes: route_configuration_override { caching { behaviour = "Disabled" } }
      quiet:
        config: name = "example"

  - id: 5.0.0/cdn_frontdoor_rule/conditions
    title: Each condition is renamed, and negate_condition becomes the prefix Not of its operator
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_cdn_frontdoor_rule
    introduced: 5.0.0
    variants:
      - edit:
          - set:
              path: conditions.client_port_condition.operator
              to: 'coalesce(config.conditions.client_port_condition.negate_condition, false) ?
                "Not${config.conditions.client_port_condition.operator}" :
                config.conditions.client_port_condition.operator'
          - remove: { path: conditions.client_port_condition.negate_condition }
          - move: { from: conditions.client_port_condition, to: conditions.client_port }
          - move: { from: conditions.client_port.match_values, to: conditions.client_port.values }
      - edit:
          - set:
              path: conditions.cookies_condition.operator
              to: 'coalesce(config.conditions.cookies_condition.negate_condition, false) ?
                "Not${config.conditions.cookies_condition.operator}" : config.conditions.cookies_condition.operator'
          - remove: { path: conditions.cookies_condition.negate_condition }
          - move: { from: conditions.cookies_condition, to: conditions.request_cookies }
          - move: { from: conditions.request_cookies.match_values, to: conditions.request_cookies.values }
          - move: { from: conditions.request_cookies.cookie_name, to: conditions.request_cookies.name }
      - edit:
          - set:
              path: conditions.host_name_condition.operator
              to: 'coalesce(config.conditions.host_name_condition.negate_condition, false) ?
                "Not${config.conditions.host_name_condition.operator}" :
                config.conditions.host_name_condition.operator'
          - remove: { path: conditions.host_name_condition.negate_condition }
          - move: { from: conditions.host_name_condition, to: conditions.host_name }
          - move: { from: conditions.host_name.match_values, to: conditions.host_name.values }
      - edit:
          - set:
              path: conditions.http_version_condition.operator
              to: 'coalesce(config.conditions.http_version_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.http_version_condition.operator, "Equal")}" :
                coalesce(config.conditions.http_version_condition.operator, "Equal")'
          - remove: { path: conditions.http_version_condition.negate_condition }
          - move: { from: conditions.http_version_condition, to: conditions.http_version }
          - move: { from: conditions.http_version.match_values, to: conditions.http_version.values }
      - edit:
          - set:
              path: conditions.is_device_condition.operator
              to: 'coalesce(config.conditions.is_device_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.is_device_condition.operator, "Equal")}" :
                coalesce(config.conditions.is_device_condition.operator, "Equal")'
          - remove: { path: conditions.is_device_condition.negate_condition }
          - move: { from: conditions.is_device_condition, to: conditions.device_type }
          - move: { from: conditions.device_type.match_values, to: conditions.device_type.values }
      - edit:
          - set:
              path: conditions.post_args_condition.operator
              to: 'coalesce(config.conditions.post_args_condition.negate_condition, false) ?
                "Not${config.conditions.post_args_condition.operator}" :
                config.conditions.post_args_condition.operator'
          - remove: { path: conditions.post_args_condition.negate_condition }
          - move: { from: conditions.post_args_condition, to: conditions.post_argument }
          - move: { from: conditions.post_argument.match_values, to: conditions.post_argument.values }
          - move: { from: conditions.post_argument.post_args_name, to: conditions.post_argument.name }
      - edit:
          - set:
              path: conditions.query_string_condition.operator
              to: 'coalesce(config.conditions.query_string_condition.negate_condition, false) ?
                "Not${config.conditions.query_string_condition.operator}" :
                config.conditions.query_string_condition.operator'
          - remove: { path: conditions.query_string_condition.negate_condition }
          - move: { from: conditions.query_string_condition, to: conditions.query_string }
          - move: { from: conditions.query_string.match_values, to: conditions.query_string.values }
      - edit:
          - set:
              path: conditions.remote_address_condition.operator
              to: 'coalesce(config.conditions.remote_address_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.remote_address_condition.operator, "IPMatch")}" :
                coalesce(config.conditions.remote_address_condition.operator, "IPMatch")'
          - remove: { path: conditions.remote_address_condition.negate_condition }
          - move: { from: conditions.remote_address_condition, to: conditions.remote_address }
          - move: { from: conditions.remote_address.match_values, to: conditions.remote_address.values }
      - edit:
          - set:
              path: conditions.request_body_condition.operator
              to: 'coalesce(config.conditions.request_body_condition.negate_condition, false) ?
                "Not${config.conditions.request_body_condition.operator}" :
                config.conditions.request_body_condition.operator'
          - remove: { path: conditions.request_body_condition.negate_condition }
          - move: { from: conditions.request_body_condition, to: conditions.request_body }
          - move: { from: conditions.request_body.match_values, to: conditions.request_body.values }
      - edit:
          - set:
              path: conditions.request_header_condition.operator
              to: 'coalesce(config.conditions.request_header_condition.negate_condition, false) ?
                "Not${config.conditions.request_header_condition.operator}" :
                config.conditions.request_header_condition.operator'
          - remove: { path: conditions.request_header_condition.negate_condition }
          - move: { from: conditions.request_header_condition, to: conditions.request_header }
          - move: { from: conditions.request_header.match_values, to: conditions.request_header.values }
          - move: { from: conditions.request_header.header_name, to: conditions.request_header.name }
      - edit:
          - set:
              path: conditions.request_method_condition.operator
              to: 'coalesce(config.conditions.request_method_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.request_method_condition.operator, "Equal")}" :
                coalesce(config.conditions.request_method_condition.operator, "Equal")'
          - remove: { path: conditions.request_method_condition.negate_condition }
          - move: { from: conditions.request_method_condition, to: conditions.request_method }
          - move: { from: conditions.request_method.match_values, to: conditions.request_method.values }
      - edit:
          - set:
              path: conditions.request_scheme_condition.operator
              to: 'coalesce(config.conditions.request_scheme_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.request_scheme_condition.operator, "Equal")}" :
                coalesce(config.conditions.request_scheme_condition.operator, "Equal")'
          - remove: { path: conditions.request_scheme_condition.negate_condition }
          - move: { from: conditions.request_scheme_condition, to: conditions.request_scheme }
          - move: { from: conditions.request_scheme.match_values, to: conditions.request_scheme.values }
      - edit:
          - set:
              path: conditions.request_uri_condition.operator
              to: 'coalesce(config.conditions.request_uri_condition.negate_condition, false) ?
                "Not${config.conditions.request_uri_condition.operator}" :
                config.conditions.request_uri_condition.operator'
          - remove: { path: conditions.request_uri_condition.negate_condition }
          - move: { from: conditions.request_uri_condition, to: conditions.request_url }
          - move: { from: conditions.request_url.match_values, to: conditions.request_url.values }
      - edit:
          - set:
              path: conditions.server_port_condition.operator
              to: 'coalesce(config.conditions.server_port_condition.negate_condition, false) ?
                "Not${config.conditions.server_port_condition.operator}" :
                config.conditions.server_port_condition.operator'
          - remove: { path: conditions.server_port_condition.negate_condition }
          - move: { from: conditions.server_port_condition, to: conditions.server_port }
          - move: { from: conditions.server_port.match_values, to: conditions.server_port.values }
      - edit:
          - set:
              path: conditions.socket_address_condition.operator
              to: 'coalesce(config.conditions.socket_address_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.socket_address_condition.operator, "IPMatch")}" :
                coalesce(config.conditions.socket_address_condition.operator, "IPMatch")'
          - remove: { path: conditions.socket_address_condition.negate_condition }
          - move: { from: conditions.socket_address_condition, to: conditions.socket_address }
          - move: { from: conditions.socket_address.match_values, to: conditions.socket_address.values }
      - edit:
          - set:
              path: conditions.ssl_protocol_condition.operator
              to: 'coalesce(config.conditions.ssl_protocol_condition.negate_condition, false) ?
                "Not${coalesce(config.conditions.ssl_protocol_condition.operator, "Equal")}" :
                coalesce(config.conditions.ssl_protocol_condition.operator, "Equal")'
          - remove: { path: conditions.ssl_protocol_condition.negate_condition }
          - move: { from: conditions.ssl_protocol_condition, to: conditions.ssl_protocol }
          - move: { from: conditions.ssl_protocol.match_values, to: conditions.ssl_protocol.values }
      - edit:
          - set:
              path: conditions.url_file_extension_condition.operator
              to: 'coalesce(config.conditions.url_file_extension_condition.negate_condition, false) ?
                "Not${config.conditions.url_file_extension_condition.operator}" :
                config.conditions.url_file_extension_condition.operator'
          - remove: { path: conditions.url_file_extension_condition.negate_condition }
          - move: { from: conditions.url_file_extension_condition, to: conditions.request_file_extension }
          - move:
              from: conditions.request_file_extension.match_values
              to: conditions.request_file_extension.values
      - edit:
          - set:
              path: conditions.url_filename_condition.operator
              to: 'coalesce(config.conditions.url_filename_condition.negate_condition, false) ?
                "Not${config.conditions.url_filename_condition.operator}" :
                config.conditions.url_filename_condition.operator'
          - remove: { path: conditions.url_filename_condition.negate_condition }
          - move: { from: conditions.url_filename_condition, to: conditions.request_filename }
          - move: { from: conditions.request_filename.match_values, to: conditions.request_filename.values }
      - edit:
          - set:
              path: conditions.url_path_condition.operator
              to: 'coalesce(config.conditions.url_path_condition.negate_condition, false) ?
                "Not${config.conditions.url_path_condition.operator}" : config.conditions.url_path_condition.operator'
          - remove: { path: conditions.url_path_condition.negate_condition }
          - move: { from: conditions.url_path_condition, to: conditions.request_path }
          - move: { from: conditions.request_path.match_values, to: conditions.request_path.values }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/cdn/cdn_frontdoor_rule.go
    examples:
      fires:
        config: |
          conditions {
            request_scheme_condition {
              match_values = ["HTTP"]
              negate_condition = true
            }
          }
        becomes: request_scheme { values = ["HTTP"] operator = "NotEqual" }
      quiet:
        config: name = "example"

# azurerm_app_service, which azurerm 5.0 removes. Its successors manage many settings that it left as Azure had them.

formatVersion: 1
entries:
  - id: 5.0.0/app_service
    title: azurerm_app_service is superseded by azurerm_linux_web_app and azurerm_windows_web_app
    detail: The OS of the plan selects the successor. It has other defaults for always_on, use_32_bit_worker and
      ftps_state, and clears the app settings, connection strings and IP restrictions that the block omits. An app with
      IP restrictions needs ip_restriction_default_action, since its default of Allow admits all unmatched traffic.
    followUp: Before applying the import of a web app, check that its plan does not change
      public_network_access_enabled, either publish_basic_authentication_enabled argument, auth_settings,
      auth_settings_v2, a client_certificate argument, cors, a TLS setting, an IP restriction or its default action.
      Write the deployed value of each that changes. An empty default action is Deny if there are rules, and otherwise
      Allow.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_app_service
    introduced: 5.0.0
    from: '>= 3.89.0'
    successor: &windows
      to: azurerm_windows_web_app
      since: 4.74.0
      id: '"/subscriptions/${subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"'
      updatesOnImport: true
    # An empty app_settings or connection_string may leave the deployed values alone, which the successor would clear.
    # The successor hides some app settings on read, and so deletes them on update.
    editIf: >-
      !written.auth_settings && !written.backup && !written.logs && !written.source_control &&
      !written.storage_account && !written.site_config.ip_restriction && !written.site_config.scm_ip_restriction &&
      !written.site_config.scm_type && !written.site_config.auto_swap_slot_name &&
      !written.site_config.dotnet_framework_version && !written.site_config.java_version &&
      !written.site_config.java_container && !written.site_config.java_container_version &&
      !written.site_config.php_version && !written.site_config.python_version &&
      !written.site_config.windows_fx_version &&
      !read.auth_settings && !read.backup && !read.logs && !read.source_control && !read.site_config &&
      !read.site_credential &&
      (!config.site_config.remote_debugging_version || config.site_config.remote_debugging_version == "VS2022") &&
      (!written.site_config.cors || filled(config.site_config.cors.allowed_origins)) &&
      (!written.connection_string || config.connection_string || !state.connection_string) &&
      (!written.app_settings || config.app_settings || !state.app_settings) &&
      (!config.app_settings || !anytrue([for key in keys(config.app_settings) : matches(upper(key),
      "^(DOCKER_REGISTRY_SERVER_|DIAGNOSTICS_AZUREBLOB|SPRING[.]DATASOURCE[.]|WEBSITE_(HTTPLOGGING_|VNET_ROUTE_ALL|HEALTHCHECK_MAXPINGFAILURES|NODE_DEFAULT_VERSION))")])) &&
      (!known(state.id) || (!state.site_config.ip_restriction && !state.site_config.scm_ip_restriction &&
      !state.auth_settings.enabled && !state.site_config.windows_fx_version &&
      (!state.site_config.linux_fx_version || matches(state.site_config.linux_fx_version,
      "^(NODE[|](18|20|22|24)-lts|PYTHON[|]3[.](9|1[0-4])|DOTNETCORE[|]([6-9]|10)[.]0|PHP[|]8[.][1-4])$")) &&
      (!state.app_settings || !anytrue([for key in keys(state.app_settings) : matches(key,
      "^(DOCKER_REGISTRY_SERVER_|spring[.]datasource[.]|WEBSITE_VNET_ROUTE_ALL)")]))))
    manual: An app is migrated only from 3.89.0 on, and only if the configuration or state shows the OS of its plan. It
      must have no authentication, IP restriction, backup, logs, storage mount, source control, container, Windows
      runtime version or app setting that the successor reserves, and no reference to site_config or site_credential.
    variants:
      - when: >-
          config.site_config && !written.site_config.linux_fx_version &&
          (argumentOf(config.app_service_plan_id, "azurerm_service_plan.os_type") == "Windows" ||
          argumentOf(config.app_service_plan_id, "data.azurerm_service_plan.os_type") == "Windows" ||
          (!argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.reserved") &&
          !argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.is_xenon") &&
          (!argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind") ||
          matches(argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind"), "^([Ww]indows|[Aa]pp)$"))))
        edit:
          - &common-steps
            - move: { from: app_service_plan_id, to: service_plan_id }
            - move: { from: client_cert_enabled, to: client_certificate_enabled }
            - move: { from: client_cert_mode, to: client_certificate_mode }
            - move:
                {
                  from: site_config.acr_use_managed_identity_credentials,
                  to: site_config.container_registry_use_managed_identity,
                }
            - move:
                {
                  from: site_config.acr_user_managed_identity_client_id,
                  to: site_config.container_registry_managed_identity_client_id,
                }
            - move: { from: site_config.min_tls_version, to: site_config.minimum_tls_version }
            - move: { from: site_config.number_of_workers, to: site_config.worker_count }
            - move: { from: site_config.use_32_bit_worker_process, to: site_config.use_32_bit_worker }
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
                    SQLAzure,
                    SQLServer,
                    ServiceBus,
                  ]
            - reads: { path: default_site_hostname, to: default_hostname }
            - nowSensitive: { path: custom_domain_verification_id }
            # editIf excludes these arguments, so the steps only delete their ignore_changes members.
            - remove: { path: source_control }
            - remove: { path: site_config.auto_swap_slot_name }
            - remove: { path: site_config.dotnet_framework_version }
            - remove: { path: site_config.java_container }
            - remove: { path: site_config.java_container_version }
            - remove: { path: site_config.java_version }
            - remove: { path: site_config.php_version }
            - remove: { path: site_config.python_version }
            - remove: { path: site_config.scm_type }
            - remove: { path: site_config.windows_fx_version }
            - addBlock: { path: site_config }
            - fromState: { path: client_certificate_mode, unless: [Required, ''] }
            - fromState: { path: site_config.cors, arguments: [allowed_origins, support_credentials] }
            - remove: { path: site_config.cors, ifEmpty: true }
            - fromState: { path: site_config.ftps_state, unless: [Disabled, ''], otherwise: ignore }
            - fromState: { path: site_config.local_mysql_enabled, otherwise: ignore }
            - fromState: { path: site_config.managed_pipeline_mode, unless: [Integrated, ''], otherwise: ignore }
            - fromState: { path: site_config.minimum_tls_version, unless: ['1.2', ''], otherwise: ignore }
            - fromState: { path: site_config.vnet_route_all_enabled, otherwise: ignore }
            - fromState: { path: site_config.websockets_enabled, otherwise: ignore }
            - ignore:
                path: app_settings
                why: &unmanaged azurerm_app_service did not manage these settings, so they are left as Azure has them.
                ifAbsent: true
            - ignore: { path: connection_string, why: *unmanaged, ifAbsent: true }
            - ignore: { path: logs, why: *unmanaged }
            - ignore: { path: sticky_settings, why: *unmanaged }
            - ignore: { path: storage_account, why: *unmanaged }
            - ignore: { path: virtual_network_backup_restore_enabled, why: *unmanaged }
            - ignore: { path: virtual_network_subnet_id, why: *unmanaged }
            - ignore: { path: site_config.api_definition_url, why: *unmanaged }
            - ignore: { path: site_config.api_management_api_id, why: *unmanaged }
            - ignore: { path: site_config.auto_heal_setting, why: *unmanaged }
            - ignore: { path: site_config.health_check_eviction_time_in_min, why: *unmanaged }
            - ignore: { path: site_config.load_balancing_mode, why: *unmanaged }
          - &windows-steps
            - ignore: { path: virtual_network_image_pull_enabled, why: *unmanaged }
            - ignore: { path: site_config.handler_mapping, why: *unmanaged }
            - ignore: { path: site_config.virtual_application, why: *unmanaged }
          # With a site_config block, the old type sent false for each of these that the block omitted.
          - &site-config-steps
            - default: { path: site_config.always_on, value: false }
            - default: { path: site_config.use_32_bit_worker, value: false }
            # The successor requires it with health_check_path. It is ignored, and 10 is the default of Azure.
            - set:
                path: site_config.health_check_eviction_time_in_min
                to: 'config.site_config.health_check_path == null ? null : 10'
      - when: >-
          !written.site_config &&
          (argumentOf(config.app_service_plan_id, "azurerm_service_plan.os_type") == "Windows" ||
          argumentOf(config.app_service_plan_id, "data.azurerm_service_plan.os_type") == "Windows" ||
          (!argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.reserved") &&
          !argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.is_xenon") &&
          (!argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind") ||
          matches(argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind"), "^([Ww]indows|[Aa]pp)$"))))
        edit:
          - *common-steps
          - *windows-steps
          # Without a site_config block, the old type managed nothing in it.
          - &no-site-config-steps
            - fromState: { path: site_config.always_on, otherwise: ignore }
            - fromState: { path: site_config.use_32_bit_worker, unless: [true], otherwise: ignore }
            - fromState: { path: site_config.container_registry_managed_identity_client_id, otherwise: ignore }
            - fromState: { path: site_config.container_registry_use_managed_identity, otherwise: ignore }
            - fromState: { path: site_config.http2_enabled, otherwise: ignore }
            - fromState: { path: site_config.remote_debugging_enabled }
            - fromState: { path: site_config.scm_use_main_ip_restriction }
            - default: { path: site_config.always_on, value: false }
            - ignore: { path: site_config.app_command_line, why: *unmanaged }
            - ignore: { path: site_config.health_check_path, why: *unmanaged }
      - when: >-
          config.site_config && !written.site_config.linux_fx_version &&
          (argumentOf(config.app_service_plan_id, "azurerm_service_plan.os_type") == "Linux" ||
          argumentOf(config.app_service_plan_id, "data.azurerm_service_plan.os_type") == "Linux" ||
          (argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.reserved") &&
          same(argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind"), "linux")))
        successor: &linux { <<: *windows, to: azurerm_linux_web_app }
        edit:
          - *common-steps
          - &linux-steps
            - ignore: { path: vnet_image_pull_enabled, why: *unmanaged }
          - *site-config-steps
      - when: >-
          !written.site_config &&
          (argumentOf(config.app_service_plan_id, "azurerm_service_plan.os_type") == "Linux" ||
          argumentOf(config.app_service_plan_id, "data.azurerm_service_plan.os_type") == "Linux" ||
          (argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.reserved") &&
          same(argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind"), "linux")))
        successor: *linux
        edit: [*common-steps, *linux-steps, *no-site-config-steps]
      - when: >-
          !ignored.site_config.linux_fx_version && matches(config.site_config.linux_fx_version,
          "^(NODE[|](18|20|22|24)-lts|PYTHON[|]3[.](9|1[0-4])|DOTNETCORE[|]([6-9]|10)[.]0|PHP[|]8[.][1-4])$") &&
          (argumentOf(config.app_service_plan_id, "azurerm_service_plan.os_type") == "Linux" ||
          argumentOf(config.app_service_plan_id, "data.azurerm_service_plan.os_type") == "Linux" ||
          (argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.reserved") &&
          same(argumentOf(config.app_service_plan_id, "azurerm_app_service_plan.kind"), "linux")))
        successor: *linux
        edit:
          - *common-steps
          - *linux-steps
          - *site-config-steps
          - addBlock: { path: site_config.application_stack }
          - set:
              path: site_config.application_stack.dotnet_version
              to: 'startswith(config.site_config.linux_fx_version, "DOTNETCORE|") ? trimprefix(config.site_config.linux_fx_version, "DOTNETCORE|") : null'
          - set:
              path: site_config.application_stack.node_version
              to: 'startswith(config.site_config.linux_fx_version, "NODE|") ? trimprefix(config.site_config.linux_fx_version, "NODE|") : null'
          - set:
              path: site_config.application_stack.php_version
              to: 'startswith(config.site_config.linux_fx_version, "PHP|") ? trimprefix(config.site_config.linux_fx_version, "PHP|") : null'
          - set:
              path: site_config.application_stack.python_version
              to: 'startswith(config.site_config.linux_fx_version, "PYTHON|") ? trimprefix(config.site_config.linux_fx_version, "PYTHON|") : null'
          - remove: { path: site_config.linux_fx_version }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/web/app_service_resource.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/appservice/linux_web_app_resource.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/appservice/windows_web_app_resource.go
    examples:
      fires:
        config: |
          name = "web"
          resource_group_name = "shop"
          app_service_plan_id = azurerm_service_plan.main.id
        rest: resource "azurerm_service_plan" "main" { os_type = "Linux" }
        becomes: resource "azurerm_linux_web_app" "example"
      quiet: { to: 4.81.0 }

  - id: 5.0.0/app_service/access-settings
    title: The successor of azurerm_app_service resets access settings that were made outside its block
    detail: By default it enables public network access and basic authentication for publishing, and allows traffic that
      matches no IP restriction. It also resets the authentication, IP restrictions, CORS, client certificate and TLS
      settings that its block omits. The state of the old type lacks most of these.
    kind: change
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_app_service
    introduced: 5.0.0
    # A private endpoint or an azapi resource is a sign of such a setting, also if it takes the id through a module.
    when: >-
      anytrue([for type in readers.id : matches(type, "^(azapi_|azurerm_private_endpoint$)")]) ||
      (contains(readers.id, "") && (declares("azurerm_private_endpoint") || azapi("properties") != null)) ||
      outside("the access settings of the app")
    manual: Read the plan that imports {address}, and write the deployed value of each access setting that it changes,
      such as public_network_access_enabled = false.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/appservice/windows_web_app_resource.go
    examples:
      fires:
        config: name = "web"
        rest: |
          resource "azurerm_private_endpoint" "web" {
            private_service_connection {
              private_connection_resource_id = azurerm_app_service.example.id
            }
          }
      quiet: { to: 4.81.0 }

  - id: 5.0.0/app_service/app_settings
    title: The successor of azurerm_app_service deletes some app settings without showing it in the plan
    detail: It hides WEBSITE_VNET_ROUTE_ALL, spring.datasource.* and DOCKER_REGISTRY_SERVER_* on read, and an update
      writes back only the settings that it read, and those of the registry of its container.
    kind: change
    class: blocks-with-state
    effect: silent-change
    inferred: true
    resource: azurerm_app_service
    introduced: 5.0.0
    when: >-
      (!config.app_settings || ignored.app_settings) && state.app_settings &&
      anytrue([for key in keys(state.app_settings) : matches(key,
      "^(DOCKER_REGISTRY_SERVER_|spring[.]datasource[.]|WEBSITE_VNET_ROUTE_ALL)")])
    manual: Before the import of {address}, replace these settings with site_config.vnet_route_all_enabled, with
      SPRING_DATASOURCE_* settings, or with the docker_registry arguments of site_config.application_stack.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/internal/services/appservice/helpers/common_web_app_schema.go
    examples:
      fires:
        config: name = "web"
        state: { app_settings: { WEBSITE_VNET_ROUTE_ALL: '1' } }
      quiet:
        config: name = "web"
        state: { app_settings: { MODE: production } }

# Signing in, resource provider registration and provider features.

formatVersion: 1
entries:
  - id: rg-deletion-guard-turned-on-in-patch
    aliases: [3.0.1/provider/features.resource_group.prevent_deletion_if_contains_resources]
    title: A resource group that holds unmanaged resources can no longer be destroyed
    detail: >-
      prevent_deletion_if_contains_resources now defaults to true. That was announced for 3.0.0 and took effect in
      3.0.1. It is the safer setting, so the edit is only offered.
    workaround: Set features.resource_group.prevent_deletion_if_contains_resources = false.
    kind: change
    class: advice
    effect: apply-fails
    offered: true
    resource: provider
    introduced: 3.0.1
    edit:
      - default:
          {
            path: features.resource_group.prevent_deletion_if_contains_resources,
            value: false,
            newDefault: true,
            createBlocks: true,
          }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16021
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/59a99dd832
    examples:
      fires:
        config: features {}
        becomes: prevent_deletion_if_contains_resources = false
      quiet:
        config: |
          features {
            resource_group { prevent_deletion_if_contains_resources = true }
          }

  - id: cli-auth-loses-default-subscription
    title: The Azure CLI's default subscription is not picked up
    detail: >-
      With CLI sign-in and no subscription in the provider block or the environment, the provider fails as it starts.
    workaround: Set subscription_id.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.44.0
    fixed: 3.44.1
    when: config.subscription_id == null && outside("how the pipeline signs in")
    errors:
      - Unable to list provider registration status
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20514
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20545
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20526
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2d67684370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/b0a5809565
    examples:
      fires:
        config: features {}
      quiet:
        config: subscription_id = "00000000-0000-0000-0000-000000000000"

  - id: managed-identity-auth-broken
    title: Signing in with a managed identity fails
    detail: >-
      3.44.0 rewrote authentication and broke this method. It fails just the same when ARM_USE_MSI selects it.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: provider
    introduced: 3.44.0
    fixed: 3.44.1
    when: filled(config.use_msi)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20523
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2d67684370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3b7dac30e1
    examples:
      fires:
        config: use_msi = true
      quiet:
        config: features {}

  - id: us-government-auth-broken
    title: Signing in to the US Government cloud fails
    detail: >-
      The provider cannot get a Resource Manager token there. It fails just the same when ARM_ENVIRONMENT selects the
      cloud.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: provider
    introduced: 3.44.0
    fixed: 3.44.1
    when: filled(config.environment) && matches(lower(config.environment), "usgovernment")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20523
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2d67684370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3b7dac30e1
    examples:
      fires:
        config: environment = "usgovernment"
      quiet:
        config: environment = "public"

  - id: oidc-token-file-ignored
    title: oidc_token_file_path is never read
    detail: >-
      OIDC sign-in fails when the file is its only source of a token, whether the argument or the environment names it.
    workaround: Pass the contents of the file as oidc_token.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: provider
    introduced: 3.44.0
    fixed: 3.47.0
    when: filled(config.oidc_token_file_path) && !filled(config.oidc_token)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20824
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2d67684370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a0f8d0dc2f
    examples:
      fires:
        config: oidc_token_file_path = "/run/token"
      quiet:
        config: use_oidc = true

  - id: cloud-shell-cli-auth-broken
    title: Azure CLI sign-in fails in Cloud Shell
    detail: The start of the range is inferred from the rewrite of authentication in 3.44.0.
    workaround: Sign in by another method.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.44.0
    fixed: 3.47.0
    when: outside("whether Terraform runs in Cloud Shell")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20824
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2d67684370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/e48ec9a494
    examples:
      fires:
        config: features {}
      quiet:
        to: 3.47.0
        config: features {}

  - id: access-token-refreshed-too-late
    title: A long run can fail on an expired access token
    detail: >-
      The token is sometimes renewed only after a request needed it. Creating or upgrading a cluster can take that long.
    workaround: Apply again.
    kind: fault
    class: advice
    effect: apply-fails
    resource: provider
    introduced: 3.44.0
    fixed: 3.48.0
    when: outside("whether a run outlasts its access token")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20894
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/2d67684370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/144a638b31
    examples:
      fires:
        config: features {}
      quiet:
        to: 3.48.0
        config: features {}

  - id: storage-mover-registration
    title: The provider tries to register Microsoft.StorageMover
    detail: It fails as it starts if the namespace is unregistered and the identity may not register it.
    workaround: Set skip_provider_registration = true.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.51.0
    fixed: 3.52.0
    when: >-
      !filled(config.skip_provider_registration) && outside("whether the identity may register resource providers")
    errors:
      - Error ensuring Resource Providers are registered
      - Cannot register provider Microsoft.StorageMover
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/21363
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21000
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21370
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a69813bb31
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/7109122e08
    examples:
      fires:
        config: features {}
      quiet:
        config: skip_provider_registration = true

  - id: retired-resource-provider-blocks-start-up
    title: The provider fails on a resource provider that Azure has retired
    detail: >-
      Unless registration is off, it insists on namespaces such as Microsoft.TimeSeriesInsights, which subscriptions
      stopped listing from September 2024.
    workaround: Set skip_provider_registration = true, or ARM_SKIP_PROVIDER_REGISTRATION=true.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.56.0
    fixed: 3.90.0
    when: '!filled(config.skip_provider_registration) && outside("whether the environment turns registration off")'
    errors:
      - Error ensuring Resource Providers are registered
      - wasn't returned from the Azure API
      - Cannot register provider Microsoft.TimeSeriesInsights
      - DisallowedProvider
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27466
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27482
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21695
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23380
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24571
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/db86e7a33c
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/a9979d58ef
    examples:
      fires:
        config: features {}
      quiet:
        config: skip_provider_registration = true

  - id: china-cloud-managed-hsm-authorizer
    title: The provider cannot start in the China cloud
    detail: It builds an authorizer for Managed HSM, which has no endpoint there.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: provider
    introduced: 3.63.0
    fixed: 3.68.0
    when: same(config.environment, "china")
    errors:
      - unable to build authorizer for Managed HSM API
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/22374
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/22385
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22162
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22400
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/397035c497
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/49b0988daa
    examples:
      fires:
        config: environment = "china"
      quiet:
        config: environment = "public"

  - id: kubernetes-namespaces-registration
    title: The provider tries to register two Kubernetes namespaces
    detail: >-
      It fails as it starts if Microsoft.Kubernetes or Microsoft.KubernetesConfiguration is unregistered and the
      identity may not register it.
    workaround: Register both, or set skip_provider_registration = true.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.65.0
    fixed: 3.66.0
    when: >-
      !filled(config.skip_provider_registration) && outside("whether the identity may register resource providers")
    errors:
      - Error ensuring Resource Providers are registered
      - Cannot register provider Microsoft.Kubernetes
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22463
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22580
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/ca9f3821f7
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/99d056bb2d
    examples:
      fires:
        config: features {}
      quiet:
        config: skip_provider_registration = true

  - id: three-more-namespaces-registered
    title: The provider tries to register three more namespaces
    detail: >-
      It fails as it starts if Microsoft.AppConfiguration, Microsoft.DataFactory or Microsoft.SignalRService is
      unregistered and the identity may not register it.
    workaround: >-
      Register them, or turn registration off: skip_provider_registration in 3.x, resource_provider_registrations =
      "none" in 4.x.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.90.0
    fixed: 5.0.0
    when: >-
      !filled(config.skip_provider_registration) && !same(config.resource_provider_registrations, "none") &&
      outside("whether the identity may register resource providers")
    errors:
      - Cannot register provider Microsoft.AppConfiguration
      - Cannot register provider Microsoft.DataFactory
      - Cannot register provider Microsoft.SignalRService
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24645
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/8ade3907a1
    examples:
      fires:
        config: features {}
      quiet:
        config: skip_provider_registration = true

  - id: cli-must-know-the-subscription
    title: The Azure CLI must already know the subscription
    detail: >-
      With CLI sign-in, the provider fails as it starts if the subscription is not in the account list, as when it was
      created after the last login.
    workaround: Run az account list --refresh, or sign in again.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 3.108.0
    when: '!filled(config.use_msi) && !filled(config.use_oidc) && outside("how the pipeline signs in")'
    errors:
      - is not known by Azure CLI
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27439
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26282
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3053a35c98
    examples:
      fires:
        config: features {}
      quiet:
        config: use_msi = true

  - id: validate-needs-subscription-id
    title: terraform validate needs a subscription ID
    detail: >-
      The argument is required by the schema here, so validation fails where neither it nor ARM_SUBSCRIPTION_ID is set.
    workaround: Give ARM_SUBSCRIPTION_ID any value for that step.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 4.0.0
    fixed: 4.0.1
    when: config.subscription_id == null && outside("whether ARM_SUBSCRIPTION_ID is set")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27178
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/7117c91a62
    examples:
      fires:
        from: 4.0.0
        config: features {}
      quiet:
        config: subscription_id = "00000000-0000-0000-0000-000000000000"

  - id: cli-subscription-fallback-does-not-work
    title: The subscription ID is still needed with Azure CLI sign-in
    detail: >-
      The changelog of 4.35.0 calls it optional, but the provider does not fall back to the CLI's default and fails as
      it starts.
    workaround: Set subscription_id, or ARM_SUBSCRIPTION_ID.
    kind: fault
    class: advice
    effect: plan-fails
    resource: provider
    introduced: 4.35.0
    fixed: 4.60.0
    when: config.subscription_id == null && outside("whether ARM_SUBSCRIPTION_ID is set")
    errors:
      - subscription ID could not be determined and was not specified
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/30235
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29985
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30251
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/11f5e12942
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/39b63a3535
    examples:
      fires:
        config: features {}
      quiet:
        config: subscription_id = "00000000-0000-0000-0000-000000000000"

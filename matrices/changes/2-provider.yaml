# The provider block in azurerm 2.x.

formatVersion: 1
entries:
  - id: 2.0.0/provider/features
    title: The provider needs a features block
    kind: change
    class: blocks
    effect: plan-fails
    resource: provider
    introduced: 2.0.0
    edit:
      - addBlock: { path: features }
    errors:
      - '"features": required field is not set'
      - Insufficient features blocks
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/provider/features.go
    examples:
      fires:
        config: environment = "public"
        becomes: features {}
      quiet:
        config: features {}

  - id: 2.0.0/provider/env:ARM_PROVIDER_STRICT
    title: Creating a resource no longer adopts one that exists in Azure
    kind: change
    class: advice
    effect: apply-fails
    resource: provider
    introduced: 2.0.0
    when: outside("whether anything to be created exists in Azure already")
    manual: Import such resources first. Whatever is in state already is not affected.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v1.44.0/azurerm/internal/features/requires_import.go
    examples:
      fires:
        config: features {}
      quiet:
        config: features {}
        from: 2.0.0
        to: 2.1.0

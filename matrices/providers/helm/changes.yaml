formatVersion: 1
entries:
  - id: helm/provider-blocks
    title: The provider block takes kubernetes, exec, experiments and registries as arguments
    detail: helm 3 is written with the plugin framework. Its syntax and that of helm 2 exclude each other.
    kind: change
    class: blocks
    effect: invalid
    resource: provider.helm
    introduced: 3.0.0
    edit:
      - toArgument: { path: kubernetes }
      - toArgument: { path: experiments }
      - toArgument: { path: registry, to: registries }
    followUp: &first-plan >-
      The first plan on helm 3 updates every helm_release in place, and applying it runs a Helm upgrade: hooks run, and
      a chart with no version may move.
    sources: [&guide https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/docs/guides/v3-upgrade-guide.md]
    examples:
      fires:
        config: |
          kubernetes {
            exec {
              api_version = "client.authentication.k8s.io/v1beta1"
              command     = "kubelogin"
            }
          }
        becomes: 'kubernetes = { exec = { api_version'
      quiet:
        config: debug = true

  - id: helm/set-string
    title: helm_template no longer has set_string
    kind: change
    class: blocks
    effect: invalid
    resource: data.helm_template
    introduced: 3.0.0
    edit:
      - set: { path: set_string.type, to: '"string"' }
      - move: { from: set_string, to: set }
    sources: [https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/helm/data_helm_template.go]
    examples:
      fires:
        config: |
          set_string {
            name  = "tag"
            value = "1"
          }
        becomes: 'set = [ { name = "tag" value = "1" type = "string" }, ]'
      quiet:
        config: chart = "app"

  - id: helm/value-blocks
    title: set, set_list, set_sensitive and postrender are arguments, not blocks
    kind: change
    class: blocks
    effect: invalid
    resource: [helm_release, data.helm_template]
    introduced: 3.0.0
    edit:
      - toArgument: { path: set }
      - toArgument: { path: set_list }
      - toArgument: { path: set_sensitive }
      - toArgument: { path: postrender }
    followUp: *first-plan
    sources: [*guide]
    examples:
      fires:
        config: |
          dynamic "set" {
            for_each = var.settings
            content {
              name  = set.key
              value = set.value
            }
          }
        rest: variable "settings" {}
        becomes: 'set = [ for key, item in var.settings : { name = key value = item } ]'
      quiet:
        config: values = []

  - id: helm/metadata-object
    title: metadata is an object, not a list of one
    kind: change
    class: blocks
    effect: invalid
    resource: helm_release
    introduced: 3.0.0
    edit:
      - nowObject: { path: metadata }
    sources: [https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/helm/resource_helm_release.go]
    examples:
      fires:
        rest: 'output "revision" { value = helm_release.example.metadata[0].revision }'
        becomes: helm_release.example.metadata.revision
      quiet:
        rest: 'output "status" { value = helm_release.example.status }'

  - id: helm/repeated-set-name
    title: Of two set items with one name, another may win
    detail: helm 2 applies set and set_sensitive in the order of their hashes, and helm 3 in the order written.
    kind: change
    class: blocks
    effect: silent-change
    inferred: true
    resource: helm_release
    introduced: 3.0.0
    variants:
      - when: >-
          known(try(config.set[*].name, [])) && known(distinct(try(config.set[*].name, []))) &&
          length(distinct(try(config.set[*].name, []))) < length(try(config.set[*].name, []))
      - when: >-
          known(try(config.set_sensitive[*].name, [])) && known(distinct(try(config.set_sensitive[*].name, []))) &&
          length(distinct(try(config.set_sensitive[*].name, []))) < length(try(config.set_sensitive[*].name, []))
    manual: Keep one item of each name in {address}; helm get values shows which is deployed.
    sources: [https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/helm/resource_helm_release.go]
    examples:
      fires:
        config: |
          set {
            name  = "replicaCount"
            value = 1
          }
          set {
            name  = "replicaCount"
            value = 2
          }
      quiet:
        config: |
          set {
            name  = "replicaCount"
            value = 1
          }

  - id: helm/first-plan-updates
    title: The first plan updates every release in place, and applying it runs a Helm upgrade
    detail: id and metadata are unknown in that plan. Hooks run, and a chart with no version may move.
    workaround: Pin the version of each chart, and apply when hooks may run.
    kind: change
    class: advice
    effect: silent-change
    resource: helm_release
    introduced: 3.0.0
    sources: [*guide]
    examples:
      fires: { config: chart = "app" }
      quiet: { config: chart = "app", from: 3.1.1, to: 3.1.2 }

  - id: helm/first-plan-replaces-readers
    title: A resource that takes id or metadata of a release may be replaced by the first plan
    detail: Both are unknown in that plan, and an unknown value in an argument that forces a replacement counts as a change.
    kind: change
    class: blocks
    effect: silent-change
    inferred: true
    resource: helm_release
    introduced: 3.0.0
    when: replacesReaders.metadata || replacesReaders.id
    manual: Read an argument of {address} instead, such as name or namespace, or waive this if the replacement is harmless.
    sources: [*guide]
    examples:
      fires:
        rest: |
          locals { namespace = helm_release.example.metadata[0].namespace }
          resource "kubernetes_secret" "app" {
            metadata { namespace = local.namespace }
          }
      quiet:
        rest: |
          resource "kubernetes_secret" "app" {
            metadata { labels = { revision = helm_release.example.metadata[0].revision } }
          }

  - id: helm/state-version-0
    title: State written by helm 2.8.0 or earlier cannot be read
    detail: helm 3 upgrades only version 1 of the state, which 2.9.0 introduced.
    kind: change
    class: blocks
    effect: plan-fails
    resource: helm_release
    introduced: 3.0.0
    from: '< 2.9.0'
    manual: Move to helm 2.17.0 first, and run terraform apply -refresh-only in every environment.
    errors: [Unable to Upgrade Resource State]
    sources:
      [https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/helm/resource_helm_release_stateupgrader.go]
    examples:
      fires: { config: chart = "app", from: 2.8.0 }
      quiet: { config: chart = "app", from: 2.9.0 }

  - id: helm/values-in-old-state
    title: The state upgrade misreads values
    kind: change
    class: blocks
    effect: plan-fails
    resource: helm_release
    introduced: 3.0.0
    fixed: 3.0.1
    sources: [https://github.com/hashicorp/terraform-provider-helm/pull/1638]
    examples:
      fires: { config: 'values = ["replicaCount: 2"]' }
      quiet: { config: 'values = ["replicaCount: 2"]', to: 3.0.1 }

  - id: helm/redacted-sensitive-values
    title: Nested sensitive values reach the cluster redacted
    kind: fault
    class: blocks
    effect: silent-change
    resource: helm_release
    introduced: 3.0.0
    fixed: 3.0.2
    when: >-
      written.set_sensitive && try(anytrue([for item in config.set_sensitive : strcontains(item.name, ".")]), true)
    sources: [https://github.com/hashicorp/terraform-provider-helm/issues/1644]
    examples:
      fires:
        config: 'set_sensitive = [{ name = "auth.password", value = "example" }]'
      quiet:
        config: 'set_sensitive = [{ name = "password", value = "example" }]'

  - id: helm/inconsistent-result
    title: An update can fail with an inconsistent result after apply
    kind: fault
    class: advice
    effect: apply-fails
    resource: helm_release
    introduced: 3.0.0
    fixed: 3.1.1
    sources: [https://github.com/hashicorp/terraform-provider-helm/issues/1713]
    examples:
      fires: { config: chart = "app" }
      quiet: { config: chart = "app", to: 3.1.1 }

# Judges a pull request in four jobs, then merges their reports and publishes a test for each root.
# Trials run if the agent has Terraform or OpenTofu.
trigger: none
pr: [main]

pool:
  vmImage: ubuntu-latest

variables:
  AKS_UPGRADE: git+https://github.com/OWNER/aks-upgrade.git#REF

jobs:
  - job: shard
    strategy:
      parallel: 4
    steps:
      - checkout: self
        fetchDepth: 2 # The checkout is a merge, and its first parent is the base.
      - task: UseNode@1
        inputs:
          version: 26.x
      - bash: >-
          npx --yes --package "$AKS_UPGRADE" aks-upgrade report --base 'HEAD^1' --fail-on never
          --shard "$SYSTEM_JOBPOSITIONINPHASE/$SYSTEM_TOTALJOBSINPHASE"
          --format json --output "shards/$SYSTEM_JOBPOSITIONINPHASE.json"
        displayName: Judge this share of the roots
      - publish: shards
        artifact: shard-$(System.JobPositionInPhase)
        condition: succeededOrFailed()

  - job: merge
    dependsOn: shard
    condition: succeededOrFailed()
    steps:
      - checkout: none
      - download: current
      - task: UseNode@1
        inputs:
          version: 26.x
      - bash: >-
          npx --yes --package "$AKS_UPGRADE" aks-upgrade merge "$PIPELINE_WORKSPACE"/shard-*/*.json
          --format text --format junit --output aks-upgrade.xml
        displayName: Merge the reports and apply the gate
      - task: PublishTestResults@2
        condition: succeededOrFailed()
        inputs:
          testResultsFormat: JUnit
          testResultsFiles: aks-upgrade.xml

# The Kubernetes minors of AKS and the limits on upgrades. docs/kubernetes.md describes the fields.
date: 2027-01-05
sources:
  - https://learn.microsoft.com/azure/aks/supported-kubernetes-versions
  - https://endoflife.date/azure-kubernetes-service

minors:
  - { minor: '1.21', released: 2021-08-18, standardEnd: 2022-07-31 }
  - { minor: '1.22', released: 2022-01-10, standardEnd: 2022-12-04 }
  - { minor: '1.23', released: 2022-04-26, standardEnd: 2023-04-02 }
  - { minor: '1.24', released: 2022-08-17, standardEnd: 2023-07-31 }
  - { minor: '1.25', released: 2022-12-14, standardEnd: 2024-01-14 }
  - { minor: '1.26', released: 2023-04-18, standardEnd: 2024-04-11 }
  - { minor: '1.27', released: 2023-08-16, standardEnd: 2024-07-31, ltsEnd: 2025-07-31 }
  - { minor: '1.28', released: 2023-11-07, standardEnd: 2025-01-31, ltsEnd: 2026-02-28 }
  - { minor: '1.29', released: 2024-03-18, standardEnd: 2025-03-31, ltsEnd: 2026-04-30 }
  - { minor: '1.30', released: 2024-08-05, standardEnd: 2025-08-22, ltsEnd: 2026-07-31 }
  - { minor: '1.31', released: 2024-10-25, standardEnd: 2025-11-01, ltsEnd: 2026-11-30 }
  - { minor: '1.32', released: 2025-04-06, standardEnd: 2026-03-31, ltsEnd: 2027-03-31 }
  - { minor: '1.33', released: 2025-06-17, standardEnd: 2026-07-31, ltsEnd: 2027-07-31 }
  - { minor: '1.34', released: 2026-01-04, standardEnd: 2026-11-30, ltsEnd: 2027-11-30 }
  - { minor: '1.35', released: 2026-03-05, standardEnd: 2027-03-31, ltsEnd: 2028-03-31 }
  - { minor: '1.36', released: 2026-06-30, standardEnd: 2027-06-30, ltsEnd: 2028-06-30 }
  - { minor: '1.37', released: 2026-10-31, standardEnd: 2027-10-31, ltsEnd: 2028-10-31, isEstimate: true }

poolSkews:
  - { minors: { to: '1.27' }, limit: 2 }
  - { minors: { from: '1.28' }, limit: 3 }

# AzureLinux3 has no upper limit: the last row of Microsoft's table is not an announced end.
osMinors:
  AzureLinux3: { from: '1.28' }
  Ubuntu2204: { from: '1.25', to: '1.36' }
  Ubuntu2404: { from: '1.32', to: '1.38' }
  Windows2019: { to: '1.32' }
  Windows2022: { from: '1.23', to: '1.36' }
  Windows2025: { from: '1.32' }

ruleSources:
  kubernetes-skipped-minor:
    - https://learn.microsoft.com/azure/aks/upgrade-aks-control-plane#kubernetes-version-upgrade-rules
    - https://learn.microsoft.com/azure/aks/supported-kubernetes-versions#can-i-skip-multiple-aks-versions-during-a-cluster-upgrade
  kubernetes-downgrade:
    - https://learn.microsoft.com/azure/aks/upgrade-node-pools
    - https://learn.microsoft.com/azure/aks/roll-back-node-pool-version
  kubernetes-minor-not-offered:
    - https://learn.microsoft.com/azure/aks/supported-kubernetes-versions#platform-support-policy
  kubernetes-version-unknown:
    - https://learn.microsoft.com/azure/aks/upgrade-aks-control-plane#kubernetes-version-upgrade-rules
  pool-version-mismatch:
    - https://learn.microsoft.com/azure/aks/upgrade-node-pools
    - https://learn.microsoft.com/azure/aks/create-node-pools
  pool-version-skew:
    - https://learn.microsoft.com/azure/aks/supported-kubernetes-versions
  pool-os-limit:
    - https://learn.microsoft.com/azure/aks/upgrade-os-version
    - https://github.com/Azure/AKS/issues/4091
  lts-needs-premium:
    - https://learn.microsoft.com/azure/aks/long-term-support
  lts-disabled-out-of-support:
    - https://learn.microsoft.com/azure/aks/long-term-support

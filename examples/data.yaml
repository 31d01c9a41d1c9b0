# A config with no code. Segments go by name, with their options beside `use`.
theme: nord
lines:
  - - model
    - use: git
      priority: 80
    - use: cost
      display:
        label: spent
        thresholds:
          - { atLeast: 5, role: danger }
  - [eta]
  - [context-bar]

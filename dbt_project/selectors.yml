selectors:
  - name: linking
    description: What `courtcast ingest` needs to say what became of each row. No analytics view reads these.
    definition:
      union:
        - {method: fqn, value: match_rows, parents: true, indirect_selection: empty}
        - {method: fqn, value: unusable_rows, parents: true, indirect_selection: empty}

  - name: after_linking
    description: The other models, and every data test.
    definition:
      union:
        - "resource_type:test"
        - intersection:
            - "resource_type:model"
            - exclude: ["+match_rows", "+unusable_rows"]

  - name: from_core
    description: What `courtcast leak-test` rebuilds after it has rewritten the core tables.
    definition:
      union:
        - {method: path, value: models/history, indirect_selection: empty}
        - {method: path, value: models/features, indirect_selection: empty}

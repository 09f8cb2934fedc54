selectors:
  - name: linking
    description: What `courtcast ingest` needs to say what became of each row. No analytics view reads these.
    definition:
      intersection:
        - "resource_type:model"
        - union: ["+match_rows", "+unusable_rows"]

  - name: after_linking
    description: The other models, and every data test.
    definition:
      union:
        - "resource_type:test"
        - intersection:
            - "resource_type:model"
            - exclude: ["+match_rows", "+unusable_rows"]

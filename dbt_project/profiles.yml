courtcast:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('COURTCAST_WAREHOUSE', '../courtcast.duckdb') }}"
      threads: 2
      plugins: [{module: courtcast.warehouse.dbt_plugin}]
      config_options:
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
        # Memory that DuckDB keeps for reuse. Asking the system for it again and again took a tenth of a build.
        block_allocator_memory: "{{ env_var('COURTCAST_POOLED_MEMORY', '0B') }}"
      settings:
        # DuckDB's nested-loop plan for an as-of join that it thinks is small can take minutes.
        asof_loop_join_threshold: 0
        # These two take a third of the time to write a table, and save a tenth of its size.
        disabled_compression_methods: fsst,alprd
        # courtcast builds a copy, which it flushes once, before publishing.
        fsync_mode: "{{ 'NONE' if env_var('COURTCAST_STAGE', '') else 'STANDARD' }}"
        checkpoint_threshold: 256MB
        memory_limit: "{{ env_var('COURTCAST_MEMORY_LIMIT', '2500MB') }}"

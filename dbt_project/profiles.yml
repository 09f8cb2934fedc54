courtcast:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('COURTCAST_WAREHOUSE', '../courtcast.duckdb') }}"
      threads: 2
      keep_open: false
      module_paths: [".."]
      config_options:
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
      settings:
        preserve_insertion_order: true
        memory_limit: "{{ env_var('COURTCAST_MEMORY_LIMIT', '2500MB') }}"

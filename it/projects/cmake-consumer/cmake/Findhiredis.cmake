message(FATAL_ERROR "the project's own Findhiredis.cmake was run")

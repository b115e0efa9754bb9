message(FATAL_ERROR "the project's own Findibverbs.cmake was run")

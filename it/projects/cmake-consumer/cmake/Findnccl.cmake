message(FATAL_ERROR "the project's own Findnccl.cmake was run")

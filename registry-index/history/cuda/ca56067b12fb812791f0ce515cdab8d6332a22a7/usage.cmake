set(CUDA_CUDART_LIBRARY "${CUDA_cudart_LIBRARY}")
set(CUDA_TOOLKIT_ROOT_DIR "${CUDA_ROOT_DIR}")
# In conda's layout the libraries lie two folders below the compiler's root.
if(CUDA_ROOT_DIR MATCHES "^(.+)/targets/[^/]+$")
  set(CUDA_TOOLKIT_ROOT_DIR "${CMAKE_MATCH_1}")
endif()

# With a compiler in this install, CMake's own module adds cuda_add_library() and the toolkit's other targets.
if(CMAKE_FIND_PACKAGE_NAME MATCHES "^CUDA(Toolkit)?$"
    AND EXISTS "${CMAKE_ROOT}/Modules/Find${CMAKE_FIND_PACKAGE_NAME}.cmake"
    AND (EXISTS "${CUDA_TOOLKIT_ROOT_DIR}/bin/nvcc" OR EXISTS "${CUDA_TOOLKIT_ROOT_DIR}/bin/nvcc.exe"))
  set(CUDAToolkit_ROOT_DIR "${CUDA_TOOLKIT_ROOT_DIR}")
  set(CUDAToolkit_BIN_DIR "${CUDA_TOOLKIT_ROOT_DIR}/bin")
  include("${CMAKE_ROOT}/Modules/Find${CMAKE_FIND_PACKAGE_NAME}.cmake")
endif()

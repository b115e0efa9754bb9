#include <cstdio>

#ifdef HAVE_REDIS
#include <hiredis.h>
#endif
#ifdef HAVE_LIBUV
#include <uv.h>
#endif
#ifdef HAVE_IBVERBS
#include <infiniband/verbs.h>
#endif
#ifdef HAVE_CUDA
#include <cuda_runtime_api.h>
#endif
#ifdef HAVE_NCCL
#include <nccl.h>
#endif
#ifdef HAVE_MPI
#include <mpi.h>
#endif
#ifdef HAVE_OPENCL
#include <CL/cl.h>
#endif

int main() {
#ifdef HAVE_REDIS
    char *command = nullptr;
    std::printf("hiredis %d.%d formats %d bytes\n", HIREDIS_MAJOR, HIREDIS_MINOR, redisFormatCommand(&command, "PING"));
    redisFreeCommand(command);
#endif
#ifdef HAVE_LIBUV
    std::printf("libuv %s runs %d\n", uv_version_string(), uv_run(uv_default_loop(), UV_RUN_DEFAULT));
#endif
#ifdef HAVE_IBVERBS
    std::printf("ibverbs rate %d\n", ibv_rate_to_mult(IBV_RATE_10_GBPS));
#endif
#ifdef HAVE_CUDA
    std::printf("cuda says %s\n", cudaGetErrorName(cudaSuccess));
#endif
#ifdef HAVE_NCCL
    int code = 0;
    ncclGetVersion(&code);
    std::printf("nccl %s its header\n", code == NCCL_VERSION_CODE ? "matches" : "differs from");
#endif
#ifdef HAVE_MPI
    int major = 0;
    int minor = 0;
    MPI_Get_version(&major, &minor);
    std::printf("mpi %s its header\n", major == MPI_VERSION ? "matches" : "differs from");
#endif
#ifdef HAVE_OPENCL
    std::printf("opencl refuses with %d\n", clReleaseContext(nullptr));
#endif
}

#include "kernels.h"

static const int THREADS = 256;

__global__ static void squares(float *values, int count, float factor) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        values[i] = factor * i * i;
    }
}

cudaError_t fill_squares(float *values, int count, float factor, cudaStream_t stream) {
    squares<<<(count + THREADS - 1) / THREADS, THREADS, 0, stream>>>(values, count, factor);
    return cudaGetLastError();
}

ncclResult_t sum_over_ranks(float *values, int count, ncclComm_t rank, cudaStream_t stream) {
    return ncclAllReduce(values, values, count, ncclFloat, ncclSum, rank, stream);
}

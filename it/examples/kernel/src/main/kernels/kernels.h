#ifndef KERNELS_H
#define KERNELS_H

#include <cuda_runtime_api.h>
#include <nccl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Queues values[i] = factor * i * i. The values lie on the device. */
cudaError_t fill_squares(float *values, int count, float factor, cudaStream_t stream);

/* Queues the sum of every rank's values, which replaces them. */
ncclResult_t sum_over_ranks(float *values, int count, ncclComm_t rank, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif

import static nativeports.llama_cpp.LlamaCpp.*;

import java.util.Arrays;

/** Multiplies matrices on the BLAS device, which a prompt of 32 tokens takes. */
class Job {
    public static void main(String[] args) throws Exception {
        llama_backend_init();
        var device = ggml_backend_init_by_name("BLAS", (String) null);
        var context = ggml_init(new ggml_init_params().mem_size(1 << 20).no_alloc(true));
        ggml_tensor weights = ggml_new_tensor_2d(context, GGML_TYPE_F32, 64, 64);
        ggml_tensor product = ggml_mul_mat(context, weights, weights);
        var graph = ggml_new_graph(context);
        ggml_build_forward_expand(graph, product);
        ggml_backend_alloc_ctx_tensors(context, device);
        float[] values = new float[64 * 64];
        Arrays.fill(values, 2f);
        ggml_backend_tensor_set(weights, values, 0, ggml_nbytes(weights));
        ggml_backend_graph_compute(device, graph);
        ggml_backend_tensor_get(product, values, 0, ggml_nbytes(product));
        Check.equal(256f, values[5]);
    }
}

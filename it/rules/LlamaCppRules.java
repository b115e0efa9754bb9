import static nativeports.llama_cpp.LlamaCppApi.*;

import nativeports.llama_cpp.LlamaCpp;
import nativeports.llama_cpp.LlamaCpp.*;

public class LlamaCppRules {
    public static void main(String[] args) {
        llama_backend_init();
        ggml_backend_load_all();
        String path = "/missing/a.gguf";
        Rules.same(null, LlamaCpp.llama_model_load_from_file(path, llama_model_default_params()));
        Rules.fails("llama_model_load_from_file", 0, null, null, () -> llama_model_load_from_file(path, llama_model_default_params()));
        int code = LlamaCpp.llama_model_quantize(path, path, llama_model_quantize_default_params());
        Rules.fails("llama_model_quantize", code, null, null, () -> llama_model_quantize(path, path, llama_model_quantize_default_params()));
        try (gguf_context file = gguf_init_empty()) {
            Rules.same(false, LlamaCpp.gguf_write_to_file(file, path, false));
            Rules.fails("gguf_write_to_file", 0, null, null, () -> gguf_write_to_file(file, path, false));
        }
        byte[] text = new byte[100];
        code = LlamaCpp.llama_chat_apply_template("missing", null, 0, true, text, text.length);
        Rules.fails("llama_chat_apply_template", code, null, null, () -> llama_chat_apply_template("missing", null, true, text));
        Rules.same("<|im_start|>assistant\n", new String(text, 0, llama_chat_apply_template("chatml", null, true, text)));

        try (llama_sampler chain = llama_sampler_chain_init(llama_sampler_chain_default_params());
                llama_sampler greedy = llama_sampler_init_greedy();
                llama_batch batch = llama_batch_init(8, 0, 1)) {
            llama_sampler_chain_add(chain, greedy);
            Rules.borrowed(llama_sampler_chain_get(chain, 0));
            Rules.owned(llama_sampler_clone(chain));
            Rules.same(0, batch.n_tokens());
        }
        aborted();
        Rules.notRun("llama_decode's failures and mtmd, which need a model");
        Rules.done();
    }

    private static void aborted() {
        try (ggml_context memory = ggml_init(new ggml_init_params().mem_size(1 << 20));
                var cpu = ggml_backend_init_by_type(GGML_BACKEND_DEVICE_TYPE_CPU, (String) null);
                ggml_abort_callback always = ggml_abort_callback.of(data -> true)) {
            var graph = ggml_new_graph(memory);
            ggml_build_forward_expand(graph, ggml_arange(memory, 0, 4, 1));
            ggml_backend_graph_compute(cpu, graph);
            var setter = ggml_backend_reg_get_proc_address(ggml_backend_dev_backend_reg(ggml_backend_get_device(cpu)), "ggml_backend_set_abort_callback");
            new ggml_backend_set_abort_callback_t(setter).call(cpu, always, null);
            int code = LlamaCpp.ggml_backend_graph_compute(cpu, graph);
            Rules.fails("ggml_backend_graph_compute", code, "GGML_STATUS_ABORTED", ggml_status_to_string(code), () -> ggml_backend_graph_compute(cpu, graph));
        }
    }
}

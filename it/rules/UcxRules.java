import static nativeports.ucx.UcxApi.*;

import nativeports.ucx.Ucx;
import nativeports.ucx.Ucx.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

public class UcxRules {
    public static void main(String[] args) {
        Rules.same(UCP_API_MINOR, ucp_get_version().minor_version());
        ucp_config_t config = ucp_config_read((String) null, null);
        ucp_config_modify(config, "TLS", "self");
        byte code = Ucx.ucp_config_modify(config, "MAX_EAGER_RAILS", "many");
        fails("ucp_config_modify", code, "UCS_ERR_INVALID_PARAM", () -> ucp_config_modify(config, "MAX_EAGER_RAILS", "many"));
        ucp_params_t features = new ucp_params_t()
                .field_mask(UCP_PARAM_FIELD_FEATURES)
                .features(UCP_FEATURE_TAG | UCP_FEATURE_RMA);
        ucp_context_h context = ucp_init(features, config);
        ucp_worker_h worker = ucp_worker_create(context, new ucp_worker_params_t());
        requests(worker);

        ucp_mem_map_params_t map = new ucp_mem_map_params_t()
                .field_mask(UCP_MEM_MAP_PARAM_FIELD_LENGTH | UCP_MEM_MAP_PARAM_FIELD_FLAGS)
                .length(4096)
                .flags(UCP_MEM_MAP_ALLOCATE);
        ucp_mem_h memory = ucp_mem_map(context, map);
        Rules.same(true, ucp_rkey_pack(context, memory).length > 0);
        Rules.borrowed(memory);
        ucp_mem_unmap(context, memory);
        Rules.owned(worker);
        Rules.owned(context);
        try (ucp_context_h waking = ucp_init(features.features(UCP_FEATURE_TAG | UCP_FEATURE_WAKEUP), config);
                ucp_worker_h woken = ucp_worker_create(waking, new ucp_worker_params_t())) {
            ucp_worker_signal(woken);
            Rules.same((int) UCS_ERR_BUSY, (int) ucp_worker_arm(woken));
        }
        Rules.owned(config);
        Rules.done();
    }

    private static void requests(ucp_worker_h worker) {
        BytePointer buffer = new BytePointer(1 << 20);
        Pointer request = ucp_tag_recv_nbx(worker, buffer, 8, 1, -1, new ucp_request_param_t());
        Rules.same((int) UCS_INPROGRESS, (int) ucp_request_check_status(request));
        ucp_request_cancel(worker, request);
        fails("ucp_request_check_status", Ucx.ucp_request_check_status(request), "UCS_ERR_CANCELED", () -> ucp_request_check_status(request));
        ucp_request_free(request);

        // So long a message cannot be sent at once.
        ucp_request_param_t atOnce = new ucp_request_param_t().op_attr_mask(UCP_OP_ATTR_FLAG_FORCE_IMM_CMPL);
        ucp_address_t address = ucp_worker_get_address(worker).address_p();
        ucp_ep_h peer = ucp_ep_create(worker, new ucp_ep_params_t().field_mask(UCP_EP_PARAM_FIELD_REMOTE_ADDRESS)._address(address));
        ucp_worker_release_address(worker, address);
        byte code = Ucx.UCS_PTR_STATUS(Ucx.ucp_tag_send_nbx(peer, buffer, 1 << 20, 1, atOnce));
        fails("ucp_tag_send_nbx", code, "UCS_ERR_NO_RESOURCE", () -> ucp_tag_send_nbx(peer, buffer, 1 << 20, 1, atOnce));
    }

    private static void fails(String function, byte code, String name, Runnable call) {
        Rules.fails(function, code, name, Ucx.ucs_status_string(code), call);
    }
}

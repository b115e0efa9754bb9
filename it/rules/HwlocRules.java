import static nativeports.hwloc.HwlocApi.*;

import nativeports.Errno;
import nativeports.hwloc.Hwloc;
import nativeports.hwloc.Hwloc.*;

public class HwlocRules {
    public static void main(String[] args) {
        try (hwloc_topology_t machine = hwloc_topology_init();
                hwloc_bitmap_t set = hwloc_bitmap_alloc()) {
            Rules.same(-1, Hwloc.hwloc_topology_set_synthetic(machine, "nonsense"));
            invalid("hwloc_topology_set_synthetic", () -> hwloc_topology_set_synthetic(machine, "nonsense"));
            hwloc_topology_set_synthetic(machine, "core:2 pu:3");
            hwloc_topology_load(machine);
            Rules.same(-1, Hwloc.hwloc_cpukinds_get_nr(machine, 1));
            invalid("hwloc_cpukinds_get_nr", () -> hwloc_cpukinds_get_nr(machine, 1));
            Rules.same(null, Hwloc.hwloc_alloc_membind(machine, 8, set, Hwloc.HWLOC_MEMBIND_BIND, -1));
            invalid("hwloc_alloc_membind", () -> hwloc_alloc_membind(machine, 8, set, HWLOC_MEMBIND_BIND, -1));
            int code = Hwloc.hwloc_bitmap_list_sscanf(set, "x");
            Rules.fails("hwloc_bitmap_list_sscanf", code, null, null, () -> hwloc_bitmap_list_sscanf(set, "x"));
            Rules.fails("hwloc_topology_diff_build", Hwloc.hwloc_topology_diff_build(machine, machine, 1, new hwloc_topology_diff_t()), null, null,
                    () -> hwloc_topology_diff_build(machine, machine, 1, new hwloc_topology_diff_t()));

            // -1 is an answer here.
            Rules.same(-1, hwloc_bitmap_first(set));
            Rules.same(HWLOC_TYPE_DEPTH_UNKNOWN, hwloc_get_type_depth(machine, HWLOC_OBJ_L3CACHE));
            Rules.same(null, hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, 6));

            var all = hwloc_topology_get_topology_cpuset(machine);
            Rules.borrowed(all);
            Rules.same("0-5", hwloc_bitmap_list_asprintf(all));
            byte[] cut = new byte[3];
            Rules.same(3, hwloc_bitmap_list_snprintf(cut, all));
            Rules.same(new byte[] {'0', '-', 0}, cut);
            Rules.same(HWLOC_TYPE_FILTER_KEEP_ALL, hwloc_topology_get_type_filter(machine, HWLOC_OBJ_PU));
            Rules.owned(hwloc_bitmap_dup(all));
            Rules.owned(hwloc_topology_dup(machine));
        }
        Rules.done();
    }

    /** Follows the same call through the exact class. */
    private static void invalid(String function, Runnable call) {
        Rules.fails(function, Errno.get(), "EINVAL", "Invalid argument", call);
    }
}

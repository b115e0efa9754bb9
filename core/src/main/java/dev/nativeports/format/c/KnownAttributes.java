package dev.nativeports.format.c;

import dev.nativeports.format.WordLists;
import java.util.Set;
import java.util.stream.Stream;

/** The attributes of GCC, Clang and Microsoft's compiler that need no compiled C. One that is missing here costs only speed. */
final class KnownAttributes {
    /** They give warnings, or serve analysers and other languages. */
    private static final Set<String> DIAGNOSTIC = WordLists.setOf("""
            access alloc_align alloc_size annotate assume_aligned availability btf_decl_tag btf_type_tag callback
            counted_by counted_by_or_null deprecated designated_init diagnose_as_builtin diagnose_if enum_extensibility
            error external_source_symbol fd_arg fd_arg_read fd_arg_write flag_enum format format_arg format_matches
            maybe_unused nodiscard noderef noescape nonnull nonnull_if_nonzero nonstring null_terminated_string_arg
            returns_nonnull sentinel sized_by sized_by_or_null strict_flex_array tainted_args unavailable unused
            warn_if_not_aligned warn_unused warn_unused_result warning analyzer_noreturn lifetimebound
            argument_with_type_tag pointer_with_type_tag type_tag_for_datatype ownership_holds ownership_returns
            ownership_takes acquire_handle release_handle use_handle capability lockable scoped_lockable guarded_by
            pt_guarded_by guarded_var pt_guarded_var acquired_after acquired_before acquire_capability
            acquire_shared_capability assert_capability assert_shared_capability release_capability
            release_shared_capability requires_capability requires_shared_capability try_acquire_capability
            try_acquire_shared_capability exclusive_lock_function exclusive_locks_required exclusive_trylock_function
            shared_lock_function shared_locks_required shared_trylock_function unlock_function lock_returned
            locks_excluded no_thread_safety_analysis enforce_tcb enforce_tcb_leaf unsafe_buffer_usage nonblocking
            nonallocating called_once preferred_type swift_name swift_attr swift_private swift_newtype swift_wrapper
            swift_async swift_async_name swift_error objc_bridge objc_bridge_mutable objc_bridge_related objc_boxable
            cf_audited_transfer cf_unknown_transfer cf_consumed cf_returns_retained cf_returns_not_retained
            ns_returns_retained ns_error_domain os_consumed os_returns_retained os_returns_not_retained
            host device global host_device device_builtin cudart_builtin""");

    /** They guide the optimiser, or concern only how a body is compiled. */
    private static final Set<String> OPTIMISING = WordLists.setOf("""
            always_inline allocator artificial cold const convergent flatten gnu_inline hot leaf malloc may_alias minsize
            no_builtin no_icf no_instrument_function no_profile_instrument_function no_reorder no_sanitize
            no_sanitize_address no_address_safety_analysis no_sanitize_coverage no_sanitize_memory no_sanitize_thread
            no_sanitize_undefined disable_sanitizer_instrumentation no_split_stack no_stack_limit no_stack_protector
            stack_protect safebuffers noalias noclone nodebug noduplicate noinline noipa nomerge noplt noreturn _Noreturn
            not_tail_called disable_tail_calls nothrow optimize optnone pure reproducible unsequenced restrict
            simd min_vector_width align_value patchable_function_entry zero_call_used_regs
            force_align_arg_pointer ms_hook_prologue cf_check speculative_load_hardening no_speculative_load_hardening
            nonlazybind uninitialized""");

    /** They say where a symbol lies and who sees it, which the library's exports show. */
    private static final Set<String> LINKING = WordLists.setOf("""
            common nocommon constructor destructor dllexport dllimport externally_visible internal_linkage retain section
            allocate code_seg selectany shared tls_model used visibility type_visibility nodirect_extern_access""");

    /** The compiler is asked for every size, alignment and offset. */
    private static final Set<String> MEASURED = WordLists.setOf("""
            align aligned _Alignas packed ms_struct gcc_struct randomize_layout no_randomize_layout intrin_type""");

    /** The parser or the binder acts on each. */
    private static final Set<String> UNDERSTOOD = WordLists.setOf("""
            typedef extern static inline forceinline thread asm weak weak_import weakref alias ifunc target target_clones
            target_version mode vector_size ext_vector_type neon_vector_type neon_polyvector_type cdecl""");

    /** What has one cannot be reached through a plain address, even by compiled C. */
    static final Set<String> UNSUPPORTED = WordLists.setOf("""
            address_space opencl_global opencl_local opencl_constant opencl_private opencl_generic
            overloadable pass_object_size pass_dynamic_object_size matrix_type arm_sve_vector_bits riscv_rvv_vector_bits""");

    static final Set<String> VECTORS =
            WordLists.setOf("vector_size ext_vector_type neon_vector_type neon_polyvector_type");

    /** Pragmas by their first word, or their first two if the first is a compiler's name. */
    private static final Set<String> PRAGMAS = WordLists.setOf("""
            once pack ms_struct options align push_macro pop_macro message warning comment mark region endregion ident
            unused STDC omp acc unroll nounroll intrinsic function deprecated optimize inline_depth inline_recursion
            auto_inline float_control fenv_access fp_contract detect_mismatch include_alias component prefast
            runtime_checks strict_gs_check section data_seg code_seg const_seg bss_seg managed unmanaged external_header
            system_header nv_diagnostic nv_diag_suppress nv_diag_default nv_exec_check_disable hd_warning_disable
            diag_suppress diag_default GCC:diagnostic GCC:visibility GCC:system_header GCC:poison GCC:warning GCC:error
            GCC:dependency GCC:optimize GCC:ivdep GCC:unroll GCC:novector GCC:pch_preprocess GCC:aarch64 clang:diagnostic
            clang:system_header clang:assume_nonnull clang:arc_cf_code_audited clang:deprecated clang:final
            clang:restrict_expansion clang:loop clang:fp clang:optimize clang:section clang:module clang:max_tokens_here
            clang:max_tokens_total clang:unsafe_buffer_usage clang:force_cuda_host_device clang:abi_ptr_attr""");

    private KnownAttributes() {}

    static boolean isHarmless(String name) {
        return Stream.of(DIAGNOSTIC, OPTIMISING, LINKING, MEASURED, UNDERSTOOD).anyMatch(set -> set.contains(name));
    }

    static boolean isHarmlessPragma(String name) {
        return PRAGMAS.contains(name);
    }
}

//! What instrumented code calls in a binary that lacks the engine.
//!
//! This is no module, but a crate that is compiled on the user's machine. Its archive comes last on
//! the linker's command line, so it is used only if nothing else defines these names.

#![no_std]

macro_rules! ignored {
    ($($callback:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $callback() {}
    )*};
}
ignored! {
    __sanitizer_cov_8bit_counters_init __sanitizer_cov_trace_switch
    __sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_const_cmp1
    __sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_const_cmp2
    __sanitizer_cov_trace_cmp4 __sanitizer_cov_trace_const_cmp4
    __sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8
}

#[cfg(target_os = "linux")]
mod memory {
    use core::ffi::c_int;

    unsafe extern "C" {
        fn __real_memcmp(left: *const u8, right: *const u8, len: usize) -> c_int;
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __wrap_memcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
        // SAFETY: the caller vouches for `len` bytes at both addresses.
        unsafe { __real_memcmp(left, right, len) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __wrap_bcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
        // SAFETY: as above.
        unsafe { __real_memcmp(left, right, len) }
    }
}

//! Gives each module its stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // As `narabe_proof::STACK_BYTES`, for the checker's recursion.
    println!("cargo::rustc-link-arg-bin=search=-zstack-size={}", 32 << 20);
    println!("cargo::rustc-link-arg-bin=library=-zstack-size={}", 4 << 20);
}

use proc_macro::TokenStream;

#[proc_macro]
pub fn doubled(number: TokenStream) -> TokenStream {
    format!("2 * {number}").parse().unwrap()
}

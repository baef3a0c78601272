//! What the page asks of our crates. Each function takes one value and gives one back, or else a
//! message for the person. `page/` has the rest, and `build` makes one file of it all.
#![doc(hidden)]

pub mod board;
pub mod helper;
pub mod play;
pub mod proof;

/// Any error is shown as it is.
pub type Answer<T> = Result<T, Box<dyn std::error::Error>>;

/// The functions as JavaScript sees them.
pub mod exports {
    use tsify::{Ts, Tsify};
    use wasm_bindgen::prelude::*;

    use crate::{board, helper, play, proof};

    #[wasm_bindgen]
    extern "C" {
        /// The worker provides this.
        #[wasm_bindgen(js_name = reportProgress)]
        fn report_progress(progress: Ts<proof::Progress>);
    }

    macro_rules! export {
        ($($name:ident($question:ty) -> $answer:ty = $function:expr;)*) => {$(
            #[wasm_bindgen]
            pub fn $name(question: Ts<$question>) -> Result<Ts<$answer>, JsError> {
                let answer = $function(&question.to_rust()?);
                Ok(answer.map_err(|error| JsError::new(&error.to_string()))?.into_ts()?)
            }
        )*};
    }

    export! {
        describe(board::Board) -> board::Layout = board::describe;
        judge(play::Attempt) -> play::Judged = play::judge;
        review(board::Game) -> play::Review = play::review;
        read(helper::Paste) -> helper::Read = helper::read;
        glimpse(helper::Paste) -> helper::Glimpse = helper::glimpse;
        fitting(board::Game) -> helper::Fitting = helper::fitting;
        advise(board::Game) -> helper::Advice = helper::advise;
        strategy(board::Board) -> proof::Strategy = proof::strategy;
        prove(board::Board) -> proof::Proof = prove_aloud;
    }

    fn prove_aloud(board: &board::Board) -> crate::Answer<proof::Proof> {
        proof::prove(board, |progress| progress.into_ts().into_iter().for_each(report_progress))
    }
}

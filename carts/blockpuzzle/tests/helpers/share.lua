-- The long proofs run a share of their cases. Set WHOLE to run them all.
return { WHOLE = false }

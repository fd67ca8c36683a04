calculate:
  label: "Calculate"
  example: "what's 15% of 240?"
  ask:
    expression: "What should I calculate?"
  unreadable: "I can't read that as arithmetic. Use only numbers, + - * / ^ %, brackets and functions such as sqrt, like (12.5 + 3) * 4, with a dot for decimals."
  too_long: "That calculation is too long. Split it into parts of at most {{.Length}} characters."
  too_large: "That is beyond my range: I work with up to about {{.Digits}} digits, and 300 for rounded powers. Try smaller numbers or exponents."
  by_zero: "That divides by zero, so it has no answer. Check the divisor."
  undefined: "That has no answer in real numbers, like the square root of a negative number or the logarithm of zero. Check the values."

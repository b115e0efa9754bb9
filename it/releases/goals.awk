# Reads a plugin.xml. Prints "GOAL", "GOAL @PHASE", "GOAL PARAMETER" and "GOAL PARAMETER ${PROPERTY}" for all that users can name.
BEGIN { FS = "[<>]" }
$2 == "goal" { goal = $3; print goal }
$2 == "phase" { print goal, "@" $3 }
$2 == "name" { name = $3 }
$2 == "editable" && $3 == "true" { print goal, name }
$2 ~ / implementation=/ && $3 ~ /^[$]/ { split($2, words, " "); print goal, words[1], $3 }

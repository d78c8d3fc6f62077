# Bash completion for mazelab. The build appends _mazelab_words, made from the table of options.

_mazelab() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local problem='' words i
    for ((i = 2; i < COMP_CWORD - 1; i++)); do
        [[ ${COMP_WORDS[i]} == -p || ${COMP_WORDS[i]} == --problem ]] && problem=${COMP_WORDS[i + 1]}
    done

    if ((COMP_CWORD == 1)); then
        words=$(_mazelab_words commands)
    elif [[ $current == -* ]]; then
        words=$(_mazelab_words "${COMP_WORDS[1]} options")
    elif [[ $previous == -* ]]; then
        words=$(_mazelab_words "$previous $problem")
    else
        words=$(_mazelab_words "${COMP_WORDS[1]} words")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _mazelab mazelab

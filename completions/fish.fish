# Completion for rest in fish. Load it with: rest completion fish | source

function __rest_complete
    set -l line (commandline --current-process --cut-at-cursor | string collect)
    set -l found (rest completion --line "$line" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline --current-token)
    end
end

complete --command rest --no-files --arguments '(__rest_complete)'

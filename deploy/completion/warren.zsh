#compdef warren
local -a next
next=(${(f)"$(warren complete -- "${(@)words[2,CURRENT]}")"})
compadd -a next || _files

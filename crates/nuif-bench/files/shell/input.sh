prefix=report
total=0
summarise() {
    local kind=$1 count=$2
    if [ "$count" -gt 2 ]; then
        echo "$prefix: many of $kind"
    else
        echo "$prefix: $count of $kind"
    fi
}
for kind in image text archive; do
    count=0
    while [ "$count" -lt 3 ]; do
        case $kind in
        image)
            total=$((total + 4))
            ;;
        text)
            total=$((total + 1))
            ;;
        *)
            share=$((total / count))
            ;;
        esac
        count=$((count + 1))
    done
    summarise "$kind" "$count"
done

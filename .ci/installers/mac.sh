#!/bin/sh
# Opens the app. Started from anywhere but her own Applications folder, it first installs itself there.
here=$(cd "$(dirname "$0")/../.." && pwd -P)
folder="$HOME/Applications"
app="$folder/SafeCity Explorer.app"
python="Contents/Resources/bin/python3.12"

if [ "$here" -ef "$app" ]; then
  exec "$app/$python" -I -m safecity.desktop
fi

new="$folder/.safecity-explorer-new"
old="$folder/.safecity-explorer-old"
osascript -e 'display notification "Installing. The app will then open in your browser." with title "SafeCity Explorer"'
# She has approved this app once. A copy that kept the quarantine mark would be asked about library by library.
if mkdir -p "$folder" && rm -rf "$new" "$old" && ditto --noqtn "$here" "$new" &&
  "$new/$python" -I -B -m safecity.desktop stop && { [ ! -e "$app" ] || mv "$app" "$old"; } && mv "$new" "$app"; then
  rm -rf "$old"
  open -R "$app"
  exec "$app/$python" -I -m safecity.desktop
fi
rm -rf "$new"
osascript -e 'display alert "The app could not be installed, so please check that the disk has 2 GB free."'
exit 1

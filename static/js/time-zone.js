// Tells the sign-up form the device's time zone. Without it the server assumes UTC.
const zoneField = document.querySelector("input[name=time_zone]");
if (zoneField) zoneField.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

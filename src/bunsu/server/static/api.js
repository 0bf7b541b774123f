// Requests to the server. One that needs an API key asks for it and is sent again.

let asking = null;

export async function post(path, body) {
  for (;;) {
    const key = sessionStorage.getItem("bunsu.key");
    const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
    const text = JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    const response = await fetch(path, { method: "POST", headers, body: text }).catch(() => {
      throw new Error("The server does not answer. Your work is kept in this browser.");
    });
    if (response.ok) return response;
    if (response.status === 403 && (await askForKey(key))) continue;
    const { error } = await response.json().catch(() => ({ error: `The server answered ${response.status}` }));
    throw new Error(error);
  }
}

export async function postForJson(path, body) {
  return (await post(path, body)).json();
}

function askForKey(refused) {
  asking ??= new Promise((resolve) => {
    const dialog = document.getElementById("key");
    const input = dialog.querySelector("input");
    dialog.querySelector("h2").textContent = refused ? "That key was refused" : "API key";
    dialog.returnValue = input.value = "";
    dialog.onclose = () => {
      if (dialog.returnValue) sessionStorage.setItem("bunsu.key", input.value.trim());
      asking = null;
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  });
  return asking;
}

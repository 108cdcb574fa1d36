export const CONTRACT_PAGE = `
  <button onclick="hit('count'); n.textContent++">Count</button> <span id="n">0</span>
  <button>Dead</button> <button disabled>Locked</button> <button onclick="this.remove()">Vanish</button>
  <label>Name <input></label> <label>Password <input type="password"></label> <label><input type="checkbox"> Agree</label>
  <button onclick="d.showModal()">Ask</button> <dialog id="d">Sure? <button onclick="d.close()">Leave</button></dialog>
  <div style="height:3000px"></div> <button onclick="n.textContent = 'far'">Far</button>`;

export const CONTRACT_CONTROLS = {
  ...{ button: "Count", dead: "Dead", disabled: "Locked", vanishing: "Vanish", far: "Far" },
  ...{ field: "Name", password: "Password", toggle: "Agree", modal: { open: "Ask", close: "Leave" } },
};

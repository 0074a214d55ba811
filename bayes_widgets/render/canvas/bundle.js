function p(c,t,s,e={}){let o=document.createElement(c);t&&(o.className=`bayes-${t}`);for(let[i,r]of Object.entries(e))o.setAttribute(i,r);return s?.append(o),o}function x(c,t){c.textContent!==t&&(c.textContent=t)}var W=new WeakMap;function k(c,t,s){let e=JSON.stringify(t);W.get(c)!==e&&(W.set(c,e),c.replaceChildren(),s())}var E=c=>`var(--bayes-${c})`;function N(c){let t="http://www.w3.org/2000/svg",s=document.createElementNS(t,"svg");return s.setAttribute("viewBox","-1.6 -1.6 3.2 3.2"),s.setAttribute("aria-hidden","true"),s.appendChild(document.createElementNS(t,"polygon")).setAttribute("points",c.map(([o,i])=>`${o},${-i}`).join(" ")),s}async function B(c){let t=new DecompressionStream("deflate"),s=t.writable.getWriter();s.write(c),s.close();let e=await new Response(t.readable).arrayBuffer(),o=4+new DataView(e).getUint32(0,!0),i=new TextDecoder().decode(new Uint8Array(e,4,o-4));return JSON.parse(i,(r,n)=>{if(!n?.array)return n;let d=e.slice(o+n.from,o+n.to),l=n.array==="int16"?new Int16Array(d):new Uint8Array(d);for(let f=1;f<l.length;f++)l[f]+=l[f-1];return l})}var D={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},K=1.4,et=150,U=0,L=c=>Math.min(1,Math.max(0,c));function Z(c,t){let{area:s}=c,e=null,o=0,i=[.5,.5];function r(a){e&&(e.type!==a.type||e.handle!==a.handle)&&n(),e={...a,gesture:e?.gesture??++U},t({...e})}function n(){clearTimeout(o),e&&t({...e,done:!0}),e=c.held=null}function d(a){n(),t({...a,gesture:++U,done:!0})}function l({clientX:a,clientY:y},u=s.getBoundingClientRect()){return[(a-u.left)/u.width,1-(y-u.top)/u.height]}let f=({style:a})=>[Number.parseFloat(a.left)/100,1-Number.parseFloat(a.top)/100];function b(a,[y,u]){let g=[L(y),a.dataset.free==="true"?L(u):f(a)[1]];r({type:"drag",handle:a.dataset.handle,points:[g]}),c.held=a,c.place(a,g)}let h=({target:a})=>a.closest("button"),m=a=>h(a)?.dataset.role==="switch"?null:h(a);s.addEventListener("click",a=>{let{role:y,handle:u}=h(a)?.dataset??{};y==="switch"&&d({type:"drag",handle:u,points:[[0,0]]})}),s.addEventListener("pointerdown",a=>{let y=m(a),u=a.shiftKey&&c.plot?.tool?"pan":c.plot?.tool;if(a.button||!a.isPrimary||!(y||u))return;n();let g=s.getBoundingClientRect(),v=l(a,g),z=y?f(y):v,R=v,M=H=>{if(H.pointerId!==a.pointerId)return;let S=l(H,g);y?b(y,[z[0]+S[0]-v[0],z[1]+S[1]-v[1]]):r(u==="pan"?{type:"pan",points:[v,S]}:u==="paint"?{type:"paint",points:[R,S]}:{type:"drag",handle:"probe",points:[[L(S[0]),L(S[1])]]}),R=S},F=y??s,tt=()=>{F.removeEventListener("pointermove",M),n()};F.setPointerCapture(a.pointerId),F.addEventListener("pointermove",M),F.addEventListener("lostpointercapture",tt,{once:!0}),!y&&u!=="pan"&&M(a)});let w=!1;function T(a){(a.length||w)&&t({type:"hover",points:a}),w=a.length>0}s.addEventListener("pointermove",a=>{c.plot?.tool!=="probe"||a.buttons||e||T(m(a)?[]:[l(a)])}),s.addEventListener("pointerleave",()=>T([])),s.addEventListener("wheel",a=>{if(!(a.ctrlKey||a.metaKey)||!c.plot?.tool)return;a.preventDefault();let y=e?.type==="zoom"?e:{factor:1,points:[l(a)]},u=Math.max(-30,Math.min(30,a.deltaY));r({type:"zoom",points:y.points,factor:(y.factor??1)*Math.exp(-u/150)}),clearTimeout(o),o=setTimeout(n,et)},{passive:!1});let C=[["+","+","Zoom in (or Ctrl and the wheel)",{type:"zoom",points:[[.5,.5]],factor:K}],["-","\u2212","Zoom out",{type:"zoom",points:[[.5,.5]],factor:1/K}],["0","fit","Zoom to fit the classes",{type:"fit"}]],Y=p("div","zoom",c.root);for(let[,a,y,u]of C){let g=p("button","",Y,{type:"button",title:y,"aria-label":y});g.textContent=a,g.addEventListener("click",()=>d(u))}let Q=p("div","brush",s);function V(a,[y,u]){let g=m(a),v=g&&!a.shiftKey?.01:.05,z=([R,M])=>[L(R+v*y),L(M+v*u)];g?b(g,z(f(g))):c.plot?.tool==="paint"?(a.shiftKey&&r({type:"paint",points:[i,z(i)]}),i=z(i),c.place(Q,i)):d({type:"pan",points:[z([.5,.5]),[.5,.5]]})}s.dataset.lmSuppressShortcuts="true",s.addEventListener("keydown",a=>{let y=a.ctrlKey||a.metaKey,u=C.find(([g])=>g===a.key.replace("=","+"));if(y&&a.key==="z")d({type:"undo"});else{if(y||!(m(a)||c.plot?.tool))return;if(a.key in D)V(a,D[a.key]);else if(u)d(u[3]);else return}a.preventDefault(),a.stopPropagation()}),s.addEventListener("keyup",({key:a})=>a in D&&n()),s.addEventListener("focusout",({target:a})=>a===c.held&&n())}var q=16.666666666666668,st=8,ot=1e4,j=class{constructor(t){this.transmit=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.waiting=[],this.inFlight=new Map,this.delays=[],this.limit=1}get idle(){return this.waiting.length+this.inFlight.size===0}send(t){let s=this.waiting.at(-1);s&&!s.done&&s.gesture===t.gesture&&s.type===t.type&&(this.waiting.pop(),t.type==="paint"&&(t.points=[...s.points??[],...t.points??[]].slice(-500))),this.waiting.push(t),this.flush()}acknowledge(t){let s=t?.client===this.client&&this.inFlight.get(t.id);if(!t||!s)return;for(let r of this.inFlight.keys())r<=t.id&&this.inFlight.delete(r);this.delays=[...this.delays.slice(-60),performance.now()-s-t.milliseconds];let e=Math.min(...this.delays),o=Math.max(t.milliseconds,q),i=t.milliseconds<2*q?2:0;this.limit=Math.min(st,1+i+Math.floor(Math.max(e,0)/o)),this.flush()}flush(){let t=performance.now();for(let[s,e]of this.inFlight)t-e>ot&&this.inFlight.delete(s);for(;this.waiting.length&&this.inFlight.size<this.limit;)this.inFlight.set(++this.count,t),this.transmit({...this.waiting.shift(),client:this.client,id:this.count})}};var J=13,$=class{constructor(t){this.context=t.getContext("2d"),this.scratch=document.createElement("canvas").getContext("2d"),this.area={left:0,top:0,width:0,height:0},this.size=[0,0]}x(t){return this.area.left+t*this.area.width}y(t){return this.area.top+(1-t)*this.area.height}paint(t,s){let{context:e,area:o}=this,[i,r]=this.size.map(n=>Math.round(n*devicePixelRatio));if(!(!i||!r)){(e.canvas.width!==i||e.canvas.height!==r)&&Object.assign(e.canvas,{width:i,height:r}),e.resetTransform(),e.clearRect(0,0,i,r),e.scale(devicePixelRatio,devicePixelRatio),e.font=`${.9*s.em}px ${s.font}`,e.lineJoin="round",e.textBaseline="middle",e.save(),e.beginPath(),e.rect(o.left,o.top,o.width,o.height),e.clip();for(let n of t.marks)e.globalAlpha=1,e.setLineDash([]),n.kind==="field"?this.field(n,s):n.kind==="path"?this.path(n,s):n.kind==="dots"?this.dots(n,s):this.text(n,s);e.restore(),this.axes(t,s)}}axes(t,{palette:s,em:e}){let{context:o,area:i}=this,r=this.y(0);o.lineWidth=1,o.strokeStyle=s.faint,o.fillStyle=s.muted,o.strokeRect(i.left-.5,i.top-.5,i.width+1,i.height+1),o.textAlign="center";let n=-1/0;for(let[l,f]of t.x.ticks){let b=o.measureText(f).width/2,h=Math.min(this.x(l),this.size[0]-b);o.fillRect(this.x(l)-.5,r,1,.3*e),!(h-b<n)&&(o.fillText(f,h,r+e),n=h+b+.4*e)}o.fillText(t.x.label,this.x(.5),r+2.1*e),o.textAlign="right";let d=i.left-(t.y.label?1.6:.5)*e;n=1/0;for(let[l,f]of t.y.ticks)Math.abs(this.y(l)-n)<.9*e||(n=this.y(l),o.fillRect(i.left-.3*e,n-.5,.3*e,1),o.fillText(f,i.left-.5*e,n,d));o.textAlign="center",o.rotate(-Math.PI/2),o.fillText(t.y.label,-this.y(.5),.55*e,i.height)}field({width:t,colours:s,index:e,opacity:o},{palette:i}){let{scratch:r,area:n}=this,d=o.length/t,l=new ImageData(t,d),f=new Uint32Array(l.data.buffer),b=s.map(h=>{let m=Number.parseInt(i[h].slice(1),16);return m>>16|m&65280|(m&255)<<16});for(let h=0;h<f.length;h++)f[h]=b[e[h]]|o[h]<<24;(r.canvas.width!==t||r.canvas.height!==d)&&Object.assign(r.canvas,{width:t,height:d}),r.putImageData(l,0,0),this.context.drawImage(r.canvas,n.left,n.top,n.width,n.height)}path({xy:t,colour:s,width:e,dashed:o,opacity:i,fill:r},{palette:n,em:d}){let{context:l}=this,f=t.length/2,b=d/J;l.beginPath();for(let h=0;h<f;h++){if(t[h]===-32768)continue;let m=h===0||t[h-1]===-32768?"moveTo":"lineTo";l[m](this.x(t[h]/8192),this.y(t[f+h]/8192))}l.fillStyle=l.strokeStyle=n[s],l.globalAlpha=r,r&&l.fill(),e&&(l.globalAlpha=i,l.lineWidth=e*b,o&&l.setLineDash([7*b,4*b]),l.stroke())}dots({xy:t,colour:s,shape:e,size:o,opacity:i},{palette:r,shapes:n,em:d}){let{context:l}=this,f=t.length/2,b=o/2*(d/J);l.fillStyle=r[s],l.strokeStyle=r.paper,l.lineWidth=b/2.5,l.globalAlpha=i;for(let h=0;h<f;h++){let[m,w]=[this.x(t[h]/8192),this.y(t[f+h]/8192)];l.beginPath();for(let[T,C]of n[e])l.lineTo(m+b*T,w-b*C);l.closePath(),i===1&&l.stroke(),l.fill()}}text({at:t,text:s,colour:e,align:o},{palette:i}){this.context.textAlign=o,this.context.fillStyle=i[e],this.context.fillText(s,this.x(t[0]),this.y(t[1]))}};var I=class{constructor(t){this.root=p("div","panel",t,{role:"group"}),this.title=p("div","title",this.root),this.legend=p("div","legend",this.root),this.body=p("div","body",this.root),this.note=p("div","note",this.body)}showHeading({name:t,title:s,legend:e,note:o},{shapes:i}){k(this.title,s,()=>{this.title.textContent=this.title.title=this.root.ariaLabel=s,this.root.dataset.panel=t}),x(this.note,o),k(this.legend,e,()=>{for(let{text:r,colour:n,symbol:d}of e){let l=p("span","key",this.legend),f=p("span",d in i?"marker":`swatch-${d}`,l);f.style.color=E(n),d in i&&f.append(N(i[d])),l.append(r)}})}close(){}},A=class extends I{constructor(t){super(t),this.canvas=p("canvas","canvas",this.body,{role:"img"}),this.area=p("div","area",this.body),this.area.append(this.note),this.painter=new $(this.canvas),this.handles=new Map,this.held=null,this.plot=null,this.repaint=()=>{},this.sizes=new ResizeObserver(()=>{let{offsetLeft:s,offsetTop:e,offsetWidth:o,offsetHeight:i}=this.area;this.painter.area={left:s,top:e,width:o,height:i},this.painter.size=[this.body.offsetWidth,this.body.offsetHeight],this.repaint()}),this.sizes.observe(this.area)}show(t,s){this.plot?.title!==t.title&&(this.canvas.ariaLabel=t.title),this.plot?.tool!==t.tool&&(this.area.dataset.tool=t.tool),this.plot?.gutter!==t.gutter&&(this.area.style.left=`${t.gutter}em`),this.body.classList.add(t.short?"bayes-short":"bayes-tall"),this.plot=t,this.showHeading(t,s),this.showHandles(t.handles,s),this.repaint=()=>this.painter.paint(t,s),this.repaint()}showHandles(t,{shapes:s}){for(let[e,o]of this.handles)o===this.held||t.some(i=>i.name===e)||(o.remove(),this.handles.delete(e));t.forEach(({name:e,label:o,role:i,at:r,colour:n,shape:d,free:l},f)=>{let b=this.handles.get(e);b||(b=p("button","handle",void 0,{type:"button","data-handle":e}),this.area.insertBefore(b,this.handles.get(t[f-1]?.name)?.nextSibling??this.note),this.handles.set(e,b));let h=b;k(h,[o,n,d,l],()=>{h.title=o,h.ariaLabel=i==="switch"?o:`${o}: drag, or use the arrow keys`,h.style.color=E(n),Object.assign(h.dataset,{role:i,shape:d,free:l}),h.append(N(s[d]))}),h!==this.held?this.place(h,r):l||(h.style.top=`${100*(1-r[1])}%`)})}place(t,[s,e]){t.hidden=Math.max(Math.abs(s-.5),Math.abs(e-.5))>.505,t.style.left=`${100*s}%`,t.style.top=`${100*(1-e)}%`}close(){this.sizes.disconnect()}},P=class extends I{constructor(t){super(t);let s=p("div","scroller",void 0,{tabindex:"0"});this.body.prepend(s),this.table=p("table","table",s)}show(t,s){let{header:e,rows:o}=t;this.showHeading(t,s),k(this.table,[e,o.length],()=>{this.table.classList.toggle("bayes-dense",e.length>7);let i=this.table.createTHead().insertRow();for(let n of e)p(n?"th":"td","",i).textContent=n;let r=this.table.createTBody();for(let n of o){let d=r.insertRow();for(let l of n.keys())p(l?"td":"th","",d)}}),o.forEach((i,r)=>{i.forEach(({text:n,colour:d,share:l},f)=>{let b=this.table.rows[r+1].cells[f];x(b,n),b.style.cssText=`--colour: ${E(d)}; --share: ${100*l}%`})})}};var X=`.bayes-picture {
  container-type: inline-size;
  position: relative;
  box-sizing: border-box;
  width: 100%;
  max-width: 92em;
  padding: 0.4em 0.5em 0;
  font: 13px / 1.35 var(--jp-ui-font-family, system-ui, sans-serif);
  font-variant-numeric: tabular-nums;
  color: var(--jp-ui-font-color1, #222);
  background: var(--jp-layout-color0, #fff);
}
.bayes-large {
  font-size: 19px;
}
.bayes-picture [hidden],
.bayes-headline:empty,
.bayes-notes:empty,
.bayes-note:empty,
.bayes-error:empty {
  display: none;
}
.bayes-headline {
  margin-bottom: 0.4em;
  font-size: 1.2em;
  font-weight: 600;
}

.bayes-top {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3em 2em;
  align-items: center;
  contain: layout;
}
.bayes-readout {
  display: flex;
  gap: 0.7em;
  align-items: end;
  white-space: nowrap;
}
.bayes-term {
  display: flex;
  flex-direction: column;
  min-width: 7.6em;
}
.bayes-label,
.bayes-scale,
.bayes-notes,
.bayes-legend,
.bayes-note {
  color: var(--bayes-muted);
}
.bayes-number,
.bayes-sign {
  font-size: 1.9em;
  line-height: 1.15;
}
.bayes-number {
  font-weight: 700;
}
.bayes-gauge {
  flex: 1 1 16em;
  min-width: 0;
  padding-top: 0.7em;
}
.bayes-bar {
  display: flex;
  height: 1.3em;
  overflow: hidden;
  border-radius: 3px;
  background: var(--bayes-wash);
}
.bayes-bar span {
  flex: none;
}
.bayes-scale {
  overflow: hidden;
  font-size: 0.9em;
  text-align: right;
  white-space: nowrap;
}
.bayes-notes {
  margin-top: 0.2em;
  white-space: pre-line;
}

.bayes-stage {
  position: relative;
  margin-top: 0.7em;
}
.bayes-grid {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0.5em 1.2em;
}
.bayes-grid[data-columns="1"] {
  grid-template-columns: minmax(0, 50em);
}
.bayes-column {
  display: flex;
  flex-direction: column;
}
.bayes-panel:has(table) {
  flex-grow: 0;
  margin-bottom: 1em;
}
.bayes-legend:empty:has(+ * table) {
  display: none;
}
.bayes-panel {
  position: relative;
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
}
.bayes-title {
  overflow: hidden;
  font-size: 1.08em;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.bayes-legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.9em;
  min-height: 1.35em;
}
.bayes-key {
  display: inline-flex;
  gap: 0.3em;
  align-items: center;
  white-space: nowrap;
}
.bayes-marker svg {
  display: block;
  width: 1.1em;
  height: 1.1em;
  fill: currentColor;
}
.bayes-swatch-line,
.bayes-swatch-dashes {
  width: 1.3em;
  border-top: 0.17em solid;
}
.bayes-swatch-dashes {
  border-top-style: dashed;
}
.bayes-swatch-area {
  width: 0.9em;
  height: 0.9em;
  background: currentColor;
  opacity: 0.6;
}
.bayes-swatch-ramp {
  width: 6em;
  height: 0.8em;
  border: 1px solid var(--bayes-faint);
  background: linear-gradient(to right, transparent, currentColor);
}

.bayes-body {
  position: relative;
}
.bayes-tall,
.bayes-short {
  flex: 1 1 auto;
  width: 100%;
  contain: size layout style;
}
.bayes-tall {
  aspect-ratio: 1.22;
}
.bayes-short {
  aspect-ratio: 2.75;
  min-height: 9em;
}
.bayes-canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
.bayes-area {
  position: absolute;
  inset: 0.5em 0.5em 2.8em;
  user-select: none;
  touch-action: pan-y pinch-zoom;
}
.bayes-area[data-tool="pan"] {
  cursor: move;
}
.bayes-area[data-tool="probe"] {
  cursor: crosshair;
}
.bayes-area[data-tool="paint"] {
  cursor: cell;
  touch-action: none;
}
.bayes-area .bayes-note {
  position: absolute;
  top: 0.3em;
  left: 0.3em;
  margin-right: 0.3em;
  padding: 0.1em 0.4em;
  border-radius: 3px;
  background: var(--bayes-paper);
  pointer-events: none;
}
.bayes-brush {
  position: absolute;
  top: 50%;
  left: 50%;
  display: none;
  width: 12%;
  aspect-ratio: 1;
  border: 2px solid;
  border-radius: 50%;
  translate: -50% -50%;
  pointer-events: none;
}
.bayes-area[data-tool="paint"]:focus-visible .bayes-brush {
  display: block;
}

.bayes-handle {
  position: absolute;
  z-index: 2;
  width: 2em;
  height: 2em;
  padding: 0.1em;
  border: 0;
  border-radius: 50%;
  font: inherit;
  background: none;
  cursor: grab;
  translate: -50% -50%;
  touch-action: none;
}
.bayes-handle[data-free="false"] {
  cursor: ew-resize;
}
.bayes-handle[data-role="switch"] {
  cursor: pointer;
}
.bayes-handle:hover,
.bayes-handle:active {
  background: color-mix(in srgb, currentColor 25%, transparent);
}
.bayes-handle svg {
  display: block;
  fill: currentColor;
  stroke: var(--bayes-paper);
  stroke-width: 0.5;
  stroke-linejoin: round;
  paint-order: stroke;
  pointer-events: none;
}
.bayes-handle:is([data-shape="ring"], [data-shape="grip"]) {
  z-index: 1;
}
.bayes-handle:is([data-shape="ring"], [data-shape="grip"]) svg {
  fill: var(--bayes-paper);
  stroke: currentColor;
  stroke-width: 0.55;
}
.bayes-picture :focus-visible {
  outline: 2px solid var(--jp-brand-color1, #1976d2);
}

.bayes-zoom {
  position: absolute;
  right: 0.5em;
  bottom: 0;
  display: none;
  gap: 2px;
}
.bayes-column:first-child .bayes-panel:has([data-tool]:not([data-tool=""])) .bayes-zoom {
  display: flex;
}
.bayes-zoom button,
.bayes-code button {
  min-width: 2em;
  padding: 0 0.4em;
  border: 0;
  border-radius: 3px;
  font: inherit;
  line-height: 1.3;
  color: var(--bayes-muted);
  background: var(--bayes-wash);
  cursor: pointer;
}

.bayes-scroller {
  margin: 0.3em 0 0.5em;
  overflow-x: auto;
}
.bayes-table:not(:has(thead :nth-child(5))) td {
  width: 22%;
}
.bayes-table {
  width: 100%;
  border-collapse: collapse;
  font: inherit;
  color: inherit;
}
.bayes-table :is(th, td) {
  padding: 0.35em 0.5em;
  border-bottom: 1px solid var(--bayes-wash);
  text-align: right;
}
.bayes-table td {
  white-space: nowrap;
}
.bayes-table th:first-child {
  font-weight: 400;
  text-align: left;
}
.bayes-table thead th {
  font-weight: 400;
  color: var(--bayes-muted);
}
.bayes-table tbody td {
  background: linear-gradient(
    to right,
    color-mix(in srgb, var(--colour) 35%, transparent) var(--share),
    transparent 0
  );
}
.bayes-table tbody th {
  box-shadow: inset 0.25em 0 var(--colour);
}
.bayes-dense {
  font-size: 0.85em;
}
.bayes-dense :is(th, td) {
  padding: 0.3em 0.2em 0.3em 0.45em;
}

.bayes-error,
.bayes-code {
  position: absolute;
  z-index: 3;
  padding: 0.7em 1em;
  border: 1px solid var(--bayes-faint);
  border-radius: 4px;
  background: var(--bayes-paper);
  box-shadow: 0 2px 10px #0004;
}
.bayes-error {
  inset: 3.2em 10% auto;
  border-left: 0.35em solid #d32f2f;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  pointer-events: none;
}
.bayes-code {
  inset: auto 5% 0.5em;
  display: grid;
  grid-template: auto 1fr / 1fr auto;
  gap: 0.5em;
  height: min(22em, 80%);
}
.bayes-code textarea {
  grid-column: 1 / -1;
  border: 0;
  font: 0.95em / 1.4 var(--jp-code-font-family, monospace);
  color: inherit;
  background: var(--bayes-wash);
  resize: none;
}

@container (min-width: 70em) {
  .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1;
  }
}
@container (max-width: 44em) {
  .bayes-grid {
    grid-template-columns: minmax(0, 1fr);
  }
  .bayes-readout {
    flex: 1 1 100%;
    flex-wrap: wrap;
    gap: 0.3em;
    justify-content: space-between;
  }
  .bayes-term {
    min-width: 0;
  }
  .bayes-number,
  .bayes-sign {
    font-size: 1.35em;
  }
  .bayes-title {
    white-space: normal;
  }
}

/* The ipywidgets controls around the picture. */
.bayes-explorer .bayes-row {
  flex-flow: row wrap;
  gap: 2px 14px;
  align-items: center;
  max-width: 1196px;
}
.bayes-explorer .bayes-row > * {
  max-width: calc(100% - 4px);
}
.bayes-explorer .bayes-row :is(.widget-button, .widget-toggle-button, .widget-checkbox, .widget-dropdown) {
  width: auto;
}
.bayes-explorer .bayes-row .widget-label {
  width: auto;
  max-width: 55%;
}
.bayes-explorer .bayes-row .widget-checkbox .widget-label:empty {
  display: none;
}
.bayes-explorer .bayes-row .widget-dropdown select {
  width: auto;
  flex: 1 1 auto;
}
.bayes-explorer .bayes-row .widget-slider {
  width: auto;
}
.bayes-explorer .bayes-row .widget-slider .slider-container {
  flex: 0 1 13em;
  width: 13em;
  min-width: 5em;
}
.bayes-explorer .bayes-row {
  padding-left: 0.4em;
}
.bayes-explorer .bayes-row .widget-readout {
  min-width: 4.2em;
}
.bayes-explorer .bayes-bar-row {
  gap: 2px;
}
.bayes-explorer .bayes-row .bayes-tab {
  background: none;
  box-shadow: none;
}
.bayes-explorer .bayes-row .bayes-tab.mod-active {
  font-weight: 600;
  color: inherit;
  background: var(--jp-layout-color2);
}
.bayes-explorer .bayes-row .bayes-push {
  margin-left: auto;
}
.bayes-explorer:has(.bayes-large) {
  --jp-widgets-font-size: 18px;
  --jp-widgets-inline-height: 36px;
  font-size: 18px;
}
`;var _=class{constructor(t,s,e){this.theme=s,this.onPlot=e,this.root=p("div","picture",t),p("style","",this.root).textContent=X,this.title=p("div","headline",this.root);let o=p("div","top",this.root);this.readout=p("div","readout",o,{role:"status"});let i=p("div","gauge",o);this.bar=p("div","bar",i),this.scale=p("div","scale",i),this.notes=p("div","notes",this.root);let r=p("div","stage",this.root);this.grid=p("div","grid",r),this.error=p("div","error",r,{role:"alert"}),this.views=[],this.frame=null,this.look={palette:s.light,shapes:s.shapes,font:"sans-serif",em:13};let n=()=>{this.readLook(),this.frame&&this.show(this.frame)};this.themes=new MutationObserver(n),this.themes.observe(document.body,{attributeFilter:["data-jp-theme-name","data-theme","class"]}),this.sizes=new ResizeObserver(()=>requestAnimationFrame(n)),this.sizes.observe(this.root),this.readLook()}readLook(){let{color:t,fontFamily:s,fontSize:e}=getComputedStyle(this.root),i=Number(t.match(/[\d.]+/g)?.[1])>140?this.theme.dark:this.theme.light;for(let[n,d]of Object.entries(i))this.root.style.setProperty(`--bayes-${n}`,d);let r=Number.parseFloat(e)||13;this.look={palette:i,shapes:this.theme.shapes,font:s||"sans-serif",em:r}}show(t){t.large!==(this.frame?.large??!1)&&(this.root.classList.toggle("bayes-large",t.large),this.readLook()),t.draft!==this.frame?.draft&&(this.root.dataset.draft=String(t.draft),this.readout.ariaBusy=String(t.draft)),this.frame=t,x(this.title,t.title),x(this.error,t.error),this.showReadout(t.readout);let s=t.columns.map(e=>e.map(({kind:o,name:i})=>[o,i]));k(this.grid,s,()=>this.layOut(t)),t.columns.flat().forEach((e,o)=>{let i=this.views[o];e.kind==="plot"&&i instanceof A?i.show(e,this.look):e.kind==="table"&&i instanceof P&&i.show(e,this.look)})}layOut({columns:t}){for(let e of this.views)e.close();let s=t.flat().every(({kind:e})=>e==="plot");this.grid.dataset.columns=String(t.length===3&&!s?2:t.length),this.views=t.flatMap(e=>{let o=p("div","column",this.grid);return e.map(({kind:i})=>i==="plot"?new A(o):new P(o))});for(let e of this.views)e instanceof A&&this.onPlot?.(e)}showReadout({terms:t,scale:s,notes:e}){let o=t.map(({sign:r,label:n,colour:d})=>[r,n,d]);k(this.readout,o,()=>{this.bar.replaceChildren();for(let{sign:r,label:n,colour:d}of t){r&&(p("span","sign",this.readout).textContent=` ${r} `);let l=p("span","term",this.readout);p("span","label",l).textContent=`${n} `,p("span","number",l).style.color=E(d),p("span","",this.bar).style.background=E(d)}});let i=this.readout.querySelectorAll(".bayes-number");t.forEach(({text:r,share:n},d)=>{x(i[d],r),this.bar.children[d].style.width=`${100*n}%`}),x(this.scale,s),x(this.notes,e.join(`
`))}close(){this.themes.disconnect(),this.sizes.disconnect();for(let t of this.views)t.close();this.root.remove()}};var at=110;async function nt(c,t){c.querySelector(".bayes-code")?.remove();let s=p("div","code",c,{"data-lm-suppress-shortcuts":"true"}),e=p("span","",s,{role:"status"}),o=p("button","",s,{type:"button"});o.textContent="Close",o.addEventListener("click",()=>s.remove());let i=p("textarea","",s,{readonly:"","aria-label":"Python that rebuilds this state"});i.value=t;try{await navigator.clipboard.writeText(t),e.textContent="Copied to the clipboard"}catch{e.textContent="Press Ctrl+C to copy",i.select()}}function rt({model:c,el:t}){let s=new j(h=>c.send(h)),e=new _(t,c.get("theme"),h=>Z(h,m=>s.send(m))),o=new AbortController,i=!1,r=0,[n,d]=[0,0];function l(h){clearTimeout(r),r=setTimeout(()=>{let m=i||e.views.some(w=>"held"in w&&w.held);e.frame?.draft&&s.idle&&!m&&s.send({type:"settle"})},h)}async function f(){let h=++n,m=await B(c.get("frame"));if(s.acknowledge(m.receipt),!(h<d||o.signal.aborted)){d=h,e.show(m);for(let{area:w,plot:T}of e.views.filter(C=>"area"in C))w.tabIndex<0&&T?.tool&&(w.tabIndex=0);m.draft&&l(at)}}let b=({code:h})=>h&&nt(e.root,h);for(let h of["pointerdown","pointerup","pointercancel"]){let m=()=>{i=h==="pointerdown",i||l(20)};window.addEventListener(h,m,{capture:!0,signal:o.signal})}return c.on("change:frame",f),c.on("msg:custom",b),f(),s.send({type:"hello"}),()=>{o.abort(),clearTimeout(r),c.off("change:frame",f),c.off("msg:custom",b),e.close()}}var Lt={render:rt};export{_ as Picture,B as decode,Lt as default};
